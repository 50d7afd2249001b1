use super::{Claim, Test::*, claim};
pub static PROSE: &[Claim] = &[];
