//! A small `collect` for vectors.

pub trait Gather: Iterator + Sized {
    /// `collect` compiles several specialised loops for each call, and there are a hundred calls in the wasm.
    fn gather(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> Gather for I {}
