//! Which images there are to pull.

use std::sync::Arc;

use super::{CATALOGUE, Image};
use api::kinds::ImageName;

/// How many minor versions beyond the newest are plausible.
const MINOR_VERSIONS_AHEAD: u32 = 30;

/// The catalogue's entry, whichever registry or mirror the image comes from.
pub fn find(name: &ImageName) -> Option<&'static Arc<Image>> {
    let repository = name.full_repository();
    let path = repository.split_once('/')?.1;
    let path = path.rsplit_once("library/").map_or(path, |(_, official)| official);
    // `example.com/nginx` is somebody's own.
    let is_somebodys = !path.contains('/') && !repository.contains("/library/");
    let own = CATALOGUE
        .images
        .get(path)
        .filter(|image| (!is_somebodys || image.is_anywhere) && image.size > 0);
    // A base image is much the same whoever has copied it.
    let is_a_base = |image: &&Arc<Image>| image.newest.is_some() && image.server.is_none();
    own.or(CATALOGUE.images.get(name.base()).filter(is_a_base))
}

/// Whether a well-known image plainly never had the tag.
pub fn lacks_tag(name: &ImageName, image: &Image) -> bool {
    let numbers =
        |text: &str| text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    let newest = image.newest.as_deref().filter(|_| name.full_repository().contains("/library/"));
    let Some(newest) = newest.and_then(numbers) else { return false };
    let first = name.tag().split('-').next().unwrap_or_default();
    let (major, minor) = (newest[0], newest.get(1).copied().unwrap_or(0));
    match numbers(first).as_deref() {
        // Some are tagged by date.
        Some([date]) if *date > 20_000_000 => false,
        Some([given, ..]) if *given > major + 1 + major / 5 => true,
        Some([given, second, ..]) => {
            *second > MINOR_VERSIONS_AHEAD + if *given == major { minor } else { 0 }
        }
        Some(_) => false,
        None => {
            let word = first.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
            !first.is_empty() && !CATALOGUE.names.split(' ').any(|known| known == word)
        }
    }
}

/// Whether it is a slip for an official image. Nobody else can have a name without an owner.
pub fn is_a_near_miss(name: &ImageName) -> bool {
    let given = name.base();
    let is_close = |known: &str| match strsim::damerau_levenshtein(given, known) {
        1 => true,
        2 => known.starts_with(&given[..given.len().min(4)]) && given.len() >= 7,
        _ => false,
    };
    let mut official = CATALOGUE.images.iter().filter(|(_, image)| image.newest.is_some());
    name.full_repository().contains("/library/") && official.any(|(known, _)| is_close(known))
}
