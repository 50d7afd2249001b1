//! What travels between a reader and a course: links, saved work, embed snippets and the hand-in file.

pub mod handin;
pub mod link;
pub mod record;
pub mod snippet;

#[cfg(test)]
mod tests;
