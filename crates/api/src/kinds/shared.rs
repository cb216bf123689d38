//! No kind, but code that several kinds use.

pub mod columns;
pub mod config;
pub mod image;
pub mod int_or_percent;
pub mod snapshot;
pub mod storage;
pub mod template;
pub mod unsimulated;
pub mod workload;
