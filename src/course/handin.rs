//! A student's work as one readable file, and as a score.

use crate::experiments::checks::{self, Checks};
use crate::experiments::exercise::Exercise;
use crate::params::Settings;

/// The checks and the exercise on a page, each with the settings that hold its work.
#[derive(Default)]
pub struct Coursework<'a> {
    pub checks: Vec<(&'a Checks, &'a Settings)>,
    pub exercises: Vec<(&'a Exercise, &'a Settings)>,
}

impl Coursework<'_> {
    /// The tasks that are right, those that are finished, and all of them. Code is finished once it is right.
    pub fn tally(&self) -> [usize; 3] {
        let editors = || {
            self.exercises
                .iter()
                .flat_map(|(exercise, _)| &exercise.editors)
                .filter(|editor| editor.task.asked.is_some())
        };
        let written = editors().filter(|editor| editor.is_correct()).count();
        let sum =
            |count: fn(&Checks) -> usize| self.checks.iter().map(|(checks, _)| count(checks)).sum::<usize>();
        [
            written + sum(Checks::correct),
            written + sum(Checks::answered),
            editors().count() + sum(|checks| checks.answers.len()),
        ]
    }

    pub fn document(&self) -> String {
        let [right, _, all] = self.tally();
        let mut text = format!("steplab: my answers\nRight: {right} of {all}\n");
        for (checks, settings) in &self.checks {
            for (index, (task, (answer, outcome))) in checks::TASKS.iter().zip(&checks.answers).enumerate() {
                text += &format!("\nTask {}. {}\n", index + 1, task.question.label);
                let first = settings.text(&task.first_try());
                if !first.is_empty() && first != answer {
                    text += &format!("First try: {}\n", task.wording(first));
                }
                text += &match outcome {
                    Some(outcome) => format!(
                        "Answer: {} ({})\n",
                        task.wording(answer),
                        if outcome.correct { "right" } else { "not right" }
                    ),
                    None => "Not answered.\n".into(),
                };
            }
        }
        for (exercise, settings) in &self.exercises {
            for (index, param) in settings.params.iter().enumerate() {
                let code = settings.text(param.name).trim_end().replace('\n', "\n    ");
                let verdict = exercise
                    .editors
                    .get(index)
                    .map_or(exercise.outputs[0].lines.join("\n"), |editor| editor.verdict().into());
                text += &format!("\n{}\n\n    {code}\n\n{verdict}\n", param.label);
            }
        }
        text
    }
}
