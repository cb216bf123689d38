//! The formats of the files that kubeloop writes. Each is a promise to later releases.

pub mod history;
pub mod progress;
pub mod recording;

/// What a file that is about to be written holds already.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    /// Nothing that the new text does not. It is replaced.
    Superseded,
    /// An earlier output of the same sort. It is replaced, and a copy of it is kept.
    Earlier,
    /// Anything else. It is left alone.
    Foreign,
}
