//! One task at a time: the question, the prediction, and then the run that decided it.

use super::model::{Answer, Checks};
use super::tasks::TASKS;
use crate::figure::view::{Node, alert, button, element, option, says, text_field};
use crate::figure::{Action, Deed, Desk, Input, Tally, Worksheet};
use crate::settings::{Kind, Settings, query::Pairs};
use crate::text::{Text, say};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum Step {
    Turn(usize),
    Choose(String),
    Type,
    Run,
}

impl Checks {
    fn tabs(&self) -> Node {
        let tab = |(index, answer): (usize, &Answer)| {
            let label = match answer.outcome.as_ref().map(|outcome| outcome.correct) {
                Some(true) => say!(checks_tab_right, number = index + 1),
                Some(false) => say!(checks_tab_wrong, number = index + 1),
                None => say!(checks_tab, number = index + 1),
            };
            button(label, Action::sheet(Step::Turn(index))).flag("aria-current", index == self.current)
        };
        element("div.tools tabs").children(self.answers.iter().enumerate().map(tab))
    }

    fn question(&self) -> Node {
        let question = &TASKS[self.current].question;
        let options = match question.kind {
            Kind::OneOf(menu) | Kind::SomeOf(menu) => {
                let group = matches!(question.kind, Kind::OneOf(_)).then_some(question.name);
                let choice = |entry: crate::settings::Entry| {
                    let is_chosen = self.draft.split(',').any(|id| id == entry.id);
                    option(
                        group,
                        Action::sheet(Step::Choose(entry.id.into())),
                        is_chosen,
                        says("span", entry.label),
                    )
                };
                element("div.options").children((menu.entries)().into_iter().map(choice))
            }
            _ => element("label.typed")
                .text("dt =")
                .child(text_field(Action::sheet(Step::Type), &*self.draft))
                .text(question.unit()),
        };
        element("fieldset.question").child(says("legend", (question.label)())).child(options)
    }

    fn run(&mut self) -> Pairs {
        let (task, draft) = (&TASKS[self.current], self.draft.trim());
        let outcome = if draft.is_empty() {
            Err(say!(checks_predict_first))
        } else {
            task.judge(self.catalogue, draft)
        };
        self.refusal = outcome.err().into();
        let first_try = self.answers[self.current].first_try.is_empty().then_some(&task.first_try);
        let changed = first_try.into_iter().chain([&task.answer]).filter(|_| self.refusal.is_empty());
        changed.map(|param| (param.name.into(), draft.into())).collect()
    }
}

impl Worksheet for Checks {
    fn view(&self, desk: &dyn Desk) -> Node {
        // The last task's button leads back to the first, so that it never vanishes from under the focus.
        let next = (self.current + 1) % TASKS.len();
        let tools = element("div.tools")
            .child(Node { kind: "button.primary", ..button(say!(checks_run), Action::sheet(Step::Run)) })
            .child(button(
                if next == 0 { say!(checks_first) } else { say!(checks_next) },
                Action::sheet(Step::Turn(next)),
            ));
        let feedback = self.outcome().map(|outcome| {
            Text::sentences([
                if outcome.correct { say!(checks_right) } else { say!(checks_wrong) },
                outcome.feedback.clone(),
            ])
        });
        let verdict = element("div.verdict")
            .attr("role", "status")
            .flag("data-right", self.outcome().is_some_and(|outcome| outcome.correct));
        element("div.sheet")
            .child(self.tabs())
            .child(self.question())
            .child(tools)
            .child(alert(&self.refusal))
            .child(verdict.child(says("p", feedback)))
            .child(desk.picture())
    }

    fn act(&mut self, deed: &Deed, input: &Input) -> Pairs {
        match deed.read() {
            Some(Step::Turn(index)) => self.turn_to(index),
            Some(Step::Choose(id)) => {
                self.draft = TASKS[self.current].toggled(&self.draft, &id, input.checked)
            }
            Some(Step::Type) => {
                self.draft.clone_from(&input.text);
                if input.is_submitted {
                    return self.run();
                }
            }
            Some(Step::Run) => return self.run(),
            None => {}
        }
        Vec::new()
    }

    fn tally(&self, _: &Settings) -> Tally {
        Tally { right: self.correct(), finished: self.answered(), tried: self.answered(), all: TASKS.len() }
    }

    fn hand_in(&self, _: &Settings) -> Vec<Text> {
        let entry = |(index, answer): (usize, &Answer)| {
            let (task, first) = (&TASKS[index], &answer.first_try);
            let first = (!first.is_empty() && *first != answer.typed)
                .then(|| say!(checks_hand_in_first, answer = task.wording(first)));
            let last = match &answer.outcome {
                Some(outcome) if outcome.correct => {
                    say!(checks_hand_in_right, answer = task.wording(&answer.typed))
                }
                Some(_) => say!(checks_hand_in_wrong, answer = task.wording(&answer.typed)),
                None => say!(checks_hand_in_blank),
            };
            Text::lines([
                say!(checks_hand_in_task, number = index + 1, question = (task.question.label)()),
                first.into(),
                last,
            ])
        };
        self.answers.iter().enumerate().map(entry).collect()
    }
}
