//! The reader's answers to the predictions, and their tally.

pub use super::predictions::{Outcome, TASKS};

use super::{Definition, Experiment, Json, Panel, Rows, Work, object};
use crate::gather::Gather;
use crate::params::{Kind, Param, Settings};

const fn record(name: &'static str, label: &'static str) -> Param {
    Param::new(name, label, Kind::Text)
}

pub static DEFINITION: Definition = Definition {
    name: "checks",
    title: "Predict, then run",
    introduction: "Commit to a prediction first. Then the experiment runs, and decides.",
    params: &[
        record("doubling", "Answer to task 1"),
        record("stiff", "Answer to task 2"),
        record("throw", "Answer to task 3"),
        record("rates", "Answer to task 4"),
        record("doubling-first", "First try at task 1"),
        record("stiff-first", "First try at task 2"),
        record("throw-first", "First try at task 3"),
        record("rates-first", "First try at task 4"),
    ],
    presets: &[],
    quick: "",
    work: Work::Answers,
    check: |_| Ok(()),
    start: |settings| Box::new(Checks::new(settings)),
};

pub struct Checks {
    /// Each task's answer, and its outcome if it has one.
    pub answers: [(String, Option<Outcome>); 4],
}

impl Checks {
    pub fn new(settings: &Settings) -> Self {
        let mut checks = Checks { answers: Default::default() };
        checks.adopt(settings);
        checks
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.answers.iter().filter_map(|answer| answer.1.as_ref())
    }

    pub fn answered(&self) -> usize {
        self.outcomes().count()
    }

    pub fn correct(&self) -> usize {
        self.outcomes().filter(|outcome| outcome.correct).count()
    }
}

impl Experiment for Checks {
    fn advance(&mut self) -> f64 {
        1.0
    }

    fn adopt(&mut self, settings: &Settings) -> bool {
        for (task, answer) in TASKS.iter().zip(&mut self.answers) {
            let typed = settings.text(task.question.name);
            if answer.0 != typed {
                *answer = (typed.into(), task.judge(typed).ok());
            }
        }
        true
    }

    fn summary(&self) -> Json {
        let tasks = TASKS.iter().zip(&self.answers).map(|(task, (answer, outcome))| {
            (task.question.name, object! { "answer": answer.as_str(), "correct": outcome.as_ref().map(|outcome| outcome.correct) })
        });
        object! { "answered": self.answered(), "correct": self.correct(), "tasks": Json::Object(tasks.gather()) }
    }

    fn sentence(&self) -> String {
        format!(
            "You have answered {} of the {} tasks, and have {} right.",
            self.answered(),
            TASKS.len(),
            self.correct()
        )
    }

    fn gauge(&self) -> String {
        format!("{} of {} right", self.correct(), TASKS.len())
    }

    fn panels(&self, _: usize) -> Vec<Panel> {
        Vec::new()
    }

    fn rows(self: Box<Self>, _: usize) -> Rows {
        let lines = TASKS.iter().zip(self.answers).filter_map(|(task, (answer, outcome))| {
            Some(format!("{},\"{answer}\",{}", task.question.name, outcome?.correct))
        });
        Box::new(["task,answer,correct".into()].into_iter().chain(lines))
    }
}
