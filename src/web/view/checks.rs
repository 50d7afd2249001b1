//! One task at a time: the question, the prediction, and then the run that decided it.

use super::{button, controls, nested, says};
use crate::experiments::checks::{Checks, Outcome, TASKS};
use crate::experiments::read_line;
use crate::params::Kind;
use crate::web::figure::Figure;
use crate::web::tree::{Node, element, nothing};

pub fn view(figure: &Figure, checks: &Checks) -> Node {
    let (current, draft) = (figure.workbook.task, &figure.workbook.draft);
    let tab = |(index, (_, outcome)): (usize, &(String, Option<Outcome>))| {
        let mark = outcome.as_ref().map_or("", |outcome| if outcome.correct { " ✓" } else { " ✗" });
        button(&format!("Task {}{mark}", index + 1), "task", &index.to_string())
            .flag("aria-current", index == current)
    };
    let question = &TASKS[current].question;
    let answer = match question.kind {
        Kind::OneOf(choices) | Kind::SomeOf(choices) => {
            controls::picker(question, "draft", &mut choices.iter(), draft)
        }
        _ => {
            let field = element("label.option")
                .text("dt =")
                .child(controls::text_field("draft", "").prop("value", draft))
                .text(question.unit);
            element("div.picker").child(says("span.legend", question.label)).child(field)
        }
    };
    let run = button("Run it", "commit", "").attr("class", "primary");
    let next = if current + 1 < TASKS.len() {
        button("Next task", "task", &(current + 1).to_string())
    } else {
        nothing()
    };
    let (answered, outcome) = &checks.answers[current];
    let outcome = outcome.as_ref().filter(|_| answered == draft.trim());
    let error = &figure.workbook.draft_error;
    let feedback = outcome.map_or(String::new(), |outcome| {
        format!("{} {}", if outcome.correct { "Right." } else { "Not quite." }, outcome.feedback)
    });
    element("div.checks")
        .child(element("div.tools").children(checks.answers.iter().enumerate().map(tab)))
        .child(answer)
        .child(element("div.tools").child(run).child(next))
        .child(if error.is_empty() { nothing() } else { says("p.alert", error).attr("role", "alert") })
        .child(
            element("div.verdict")
                .attr("role", "status")
                .flag("data-right", outcome.is_some_and(|outcome| outcome.correct))
                .child(says("p", &feedback)),
        )
        .child(
            outcome
                .and_then(|outcome| evidence(&outcome.evidence, &figure.options.theme))
                .unwrap_or_default(),
        )
}

fn evidence(line: &str, theme: &str) -> Option<Node> {
    let (definition, settings) = read_line(line, false).ok()?;
    let mut attributes = vec![("experiment", definition.name), ("controls", "none"), ("theme", theme)];
    attributes.extend(definition.params.iter().map(|param| (param.name, settings.text(param.name))));
    Some(nested(&attributes))
}
