//! The state of one figure. It knows nothing of the page around it.

mod fittings;
mod options;
mod playback;
mod run;
mod stage;
mod state;
mod touch;
mod tuning;

pub use fittings::{Copied, Dialog};
pub use options::{ADDRESS_ID, LAYOUTS, Layout, NESTED, PRESETS, Part, given_id, is_option};
pub use stage::Pointer;
pub use state::{Figure, FigureId};
pub use tuning::Tuning;
