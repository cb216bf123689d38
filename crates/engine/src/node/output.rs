//! What a container or a command has printed. Only the latest is kept, as the kubelet rotates logs.

use std::sync::Arc;

use imbl::Vector;
use sh::Printed;

use api::Time;

/// What keeping one write costs, beyond its bytes.
const OVERHEAD: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Output {
    writes: Vector<Arc<(Time, Printed)>>,
    dropped: u64,
    size: usize,
}

fn bytes_of(printed: &Printed) -> &[u8] {
    if let Printed::Out(bytes) | Printed::Err(bytes) = printed { bytes } else { &[] }
}

impl Output {
    pub fn push(&mut self, at: Time, printed: Printed, most_bytes: usize) {
        while self.size > most_bytes
            && let Some(oldest) = self.writes.pop_front()
        {
            self.size -= bytes_of(&oldest.1).len() + OVERHEAD;
            self.dropped += 1;
        }
        self.size += bytes_of(&printed).len() + OVERHEAD;
        self.writes.push_back(Arc::new((at, printed)));
    }

    /// The place of the oldest write that is kept.
    pub fn start(&self) -> u64 {
        self.dropped
    }

    pub fn end(&self) -> u64 {
        self.dropped + self.writes.len() as u64
    }

    pub fn since(&self, place: u64) -> impl Iterator<Item = &(Time, Printed)> {
        (place.saturating_sub(self.dropped) as usize..self.writes.len())
            .map(|index| &*self.writes[index])
    }

    /// The last so many bytes.
    pub fn tail(&self, length: usize) -> String {
        let all = Vec::from_iter(self.since(0).flat_map(|(_, printed)| bytes_of(printed)).copied());
        String::from_utf8_lossy(&all[all.len().saturating_sub(length)..]).into()
    }
}
