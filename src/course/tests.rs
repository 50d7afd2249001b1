use super::link::{Link, values_for};
use super::snippet::{Snippet, command, portable};
use super::{handin::Coursework, record};
use crate::experiments::{checks::Checks, exercise::Exercise, read_line, spring};
use crate::params::query;
use crate::testing::{finished, settings};

/// As format 1 was first written. It must open whole in every release.
const FORMAT_1: &str = "format=1&checks.doubling-first=2&checks.doubling=30&checks.stiff=10+ms&checks.throw=midpoint,rk4&checks.rates=same\
    &write.explicit-code=a+%3D+force%28p%29+/+m%0Ap+%2B%3D+v+%2A+dt%0Av+%2B%3D+a+%C3%97+dt&write.script=RUN+0,5+1";

#[test]
fn work_saved_in_format_1_opens_whole() {
    let work = record::read(FORMAT_1).unwrap();
    assert_eq!(record::write(&work), FORMAT_1);
    let [answers, code] = [("checks", "checks"), ("exercise", "write")]
        .map(|(name, id)| settings(&format!("{name}?{}", query::write(&values_for(&work, id)))));
    let (checks, exercise) = (Checks::new(&answers), finished(Exercise::new(&code)));
    let coursework = Coursework { checks: vec![(&checks, &answers)], exercises: vec![(&exercise, &code)] };
    assert_eq!(coursework.tally(), [4, 5, 6]);
    for part in [
        "Right: 4 of 6",
        "First try: About twice as large",
        "Midpoint, RK4 (not right)",
        "    v += a × dt",
        "explicit x=1.000 v=-0.500",
    ] {
        assert!(coursework.document().contains(part), "{part}");
    }
}

#[test]
fn a_later_format_is_not_read() {
    assert_eq!(record::read("format=2&write.code=p"), None);
    assert_eq!(record::read(""), Some(Vec::new()));
}

#[test]
fn suspend_data_drops_long_code_whole_and_the_browser_restores_it() {
    let work = query::parse(&format!("checks.rates=same&write.code={}", "p".repeat(5000)));
    let (suspended, fits) = record::write_suspended(&work);
    assert_eq!((suspended.as_str(), fits), ("format=1&checks.rates=same&omitted=write.code", false));
    let local = [&work[1..], &query::parse("checks.rates=stale&checks.stiff=stale")].concat();
    assert_eq!(record::resume(record::read(&suspended).unwrap(), &local), work);
}

#[test]
fn a_link_leads_with_the_figure_to_scroll_to() {
    let mut link = Link::parse("#energy.dt=0.1&amp;fall.c=1%2F2&junk&energy.K=160");
    assert_eq!(
        (link.target.as_str(), values_for(&link.values, "energy")),
        ("energy", query::parse("dt=0.1&k=160"))
    );
    link.target = "fall".into();
    assert_eq!(link.fragment(), "#fall.c=1/2&energy.dt=0.1&energy.K=160");
    link.target = "summary".into();
    assert!(link.fragment().starts_with("#summary&energy.dt"));
}

#[test]
fn snippets_escape_what_the_reader_wrote() {
    let (definition, settings) =
        read_line("spring?methods=mine&code=p+%3D+v+%23+%22><b>%0A%0Av+%3D+p", false).unwrap();
    let snippet = Snippet {
        definition,
        site: "https://example.org/lab/index.html",
        attributes: portable(definition, &settings),
    };
    assert!(
        snippet.element().contains("code=\"p = v # &quot;&gt;&lt;b&gt;&#10;&#10;v = p\"")
            && !snippet.iframe(500).contains("<b>")
    );
    assert!(
        snippet.link().starts_with("https://example.org/lab/embed.html?experiment=spring&methods=mine&code=")
    );
    assert_eq!(command(definition, &settings), "steplab spring --methods mine --code mine.step");
}

#[test]
fn only_a_site_on_another_machine_is_reachable() {
    let is_reachable =
        |site| Snippet { definition: &spring::DEFINITION, site, attributes: Vec::new() }.is_reachable();
    assert!(is_reachable("https://example.org/lab/") && is_reachable("http://localhost.example.org"));
    assert!(
        !["http://localhost:8080/", "http://127.0.0.1/a", "http://[::1]:80/", "file:///lab/", ""]
            .into_iter()
            .any(is_reachable)
    );
}
