//! The side of an experiment in which the reader writes or answers.
//!
//! Their work is the values of the parameters whose `Role` says so. The page saves, lends and undoes those, so a
//! worksheet keeps only what may be lost, such as the hint in view.

use super::action::{Deed, Input};
use super::view::Node;
use crate::drawing::Ink;
use crate::settings::query::Pairs;
use crate::settings::{Param, Settings};
use crate::text::Text;
use std::iter::Sum;

pub trait Worksheet {
    /// Everything between the figure's introduction and its sentence.
    fn view(&self, desk: &dyn Desk) -> Node;

    /// The reader worked a control that carries `Action::sheet`. Returns the parameters that this changes.
    fn act(&mut self, deed: &Deed, input: &Input) -> Pairs;

    /// Whether it belongs in the hand-in file and the score.
    fn is_coursework(&self) -> bool {
        true
    }

    /// For a score. Work that still equals its value in `starters` earns nothing.
    fn tally(&self, _starters: &Settings) -> Tally {
        Tally::default()
    }

    /// Its paragraphs of the hand-in file. The work is finished by then.
    fn hand_in(&self, _starters: &Settings) -> Vec<Text> {
        Vec::new()
    }
}

/// What the page builds for a worksheet's view.
pub trait Desk {
    /// The labelled editor of a text parameter, with the mark of borrowed code, "Start over", "Undo" and then `tools`.
    fn editor(&self, param: &Param, ink: Option<Ink>, tools: Vec<Node>) -> Node;

    /// The place of the experiment's picture. Use it once at most.
    fn picture(&self) -> Node;

    /// To a place in the lessons, such as `index.html#two-orders`.
    fn link(&self, label: Text, address: &str) -> Node;

    /// Whether there is room for only one thing at a time.
    fn is_tight(&self) -> bool;
}

/// Counts of tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub right: usize,
    /// Answered, or for code, right.
    pub finished: usize,
    pub tried: usize,
    pub all: usize,
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |sum, next| Tally {
            right: sum.right + next.right,
            finished: sum.finished + next.finished,
            tried: sum.tried + next.tried,
            all: sum.all + next.all,
        })
    }
}
