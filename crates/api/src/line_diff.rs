//! A unified diff as the API server makes one. It pairs the longest common run of lines first,
//! which gives other hunks than a shortest diff has.

use std::collections::BTreeMap;
use std::ops::Range;

use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

const CONTEXT: usize = 3;
/// In a text this long, a line that makes up over a hundredth of it cannot begin a run.
const LONG: usize = 200;

struct Texts<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    places_in_new: BTreeMap<&'a str, Vec<usize>>,
}

pub fn unified(old: &str, new: &str) -> String {
    let (texts, mut diff) = (Texts::new(old, new), String::new());
    for hunk in group_diff_ops(texts.operations(), CONTEXT) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|it| it.iter_changes(&texts.old, &texts.new)) {
            diff += &format!("{}{}\n", change.tag(), change.value());
        }
    }
    diff
}

impl<'a> Texts<'a> {
    fn new(old: &'a str, new: &'a str) -> Self {
        let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
        let mut places_in_new = BTreeMap::<_, Vec<_>>::new();
        for (place, line) in new.iter().enumerate() {
            places_in_new.entry(*line).or_default().push(place);
        }
        places_in_new.retain(|_, places| new.len() < LONG || places.len() <= new.len() / 100 + 1);
        Self { old, new, places_in_new }
    }

    fn operations(&self) -> Vec<DiffOp> {
        let (mut done, mut to_do) = (Vec::new(), vec![(0..self.old.len(), 0..self.new.len())]);
        while let Some((old, new)) = to_do.pop() {
            let (old_index, new_index, len) = self.longest_run(&old, &new);
            if len > 0 {
                done.push(DiffOp::Equal { old_index, new_index, len });
                to_do.push((old.start..old_index, new.start..new_index));
                to_do.push((old_index + len..old.end, new_index + len..new.end));
            } else if !old.is_empty() || !new.is_empty() {
                let (old_len, new_len) = (old.len(), new.len());
                done.push(DiffOp::Replace { old_index, old_len, new_index, new_len });
            }
        }
        done.sort_by_key(|it| it.old_range().start + it.new_range().start);
        done
    }

    /// Where it begins in each text, and its length. Of several, it is the first.
    fn longest_run(&self, old: &Range<usize>, new: &Range<usize>) -> (usize, usize, usize) {
        let (mut from, mut to, mut length) = (old.start, new.start, 0);
        // The lengths of the runs that reach this line, by where they end in the new text.
        let mut runs = BTreeMap::new();
        for line in old.clone() {
            let places = self.places_in_new.get(self.old[line]).into_iter().flatten();
            let longer = |place: &usize| (place + 1, runs.get(place).unwrap_or(&0) + 1);
            runs = places.filter(|place| new.contains(place)).map(longer).collect();
            for (end, &run) in &runs {
                if run > length {
                    (from, to, length) = (line + 1 - run, end - run, run);
                }
            }
        }
        let agree = |&(at_old, at_new): &(usize, usize)| self.old[at_old] == self.new[at_new];
        let before = (old.start..from).rev().zip((new.start..to).rev()).take_while(agree).count();
        let after = (from + length..old.end).zip(to + length..new.end).take_while(agree).count();
        (from - before, to - before, before + length + after)
    }
}
