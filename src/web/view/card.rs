//! What makes a figure an experiment card: claims checked in this browser, the source, and the command.

use super::says;
use crate::course::snippet::command;
use crate::experiments::claims::{Claim, Verification};
use crate::gather::Gather;
use crate::numerics::Method;
use crate::web::figure::Figure;
use crate::web::tree::{Node, element};

pub fn view(figure: &Figure, verification: &Verification) -> Node {
    let (held, all) =
        (verification.findings.iter().filter(|finding| finding.holds).count(), verification.claims.len());
    let (state, badge) = match (verification.is_finished(), held == all) {
        (false, _) => ("running", "Checking"),
        (true, true) => ("verified", "Verified"),
        (true, false) => ("failed", "Failed"),
    };
    let claim = |(index, claim): (usize, &&Claim)| {
        let outcome = verification.findings.get(index).map_or(String::new(), |finding| {
            format!("{} measured {}", if finding.holds { "✓" } else { "✗" }, finding.measured)
        });
        element("li").text(&claim.statement()).text(". ").child(says("span.measured", &outcome))
    };
    let summary = element("summary")
        .child(says("span.badge", badge).attr("data-state", state))
        .text(&format!("{held} of {all} claims, run in this browser"));
    let claims = element("details")
        .child(summary)
        .child(element("ul").children(verification.claims.iter().enumerate().map(claim)));

    let settings = &figure.settings;
    let ids = [settings.list("methods"), settings.list("method")].concat();
    let sources = ids
        .iter()
        .map(|id| Method::with_id(id).map_or(settings.text("code"), |method| method.facts().source()))
        .gather();
    let commands = format!("{}\nsteplab verify", command(figure.definition, settings));
    let source = element("details")
        .child(says("summary", "The compiled source, and the command"))
        .child(says("pre", &sources.join("\n")))
        .child(says("pre", &commands));
    element("div.card").child(claims).child(source)
}
