//! The parts of an image's name.

#[derive(Clone, Copy)]
pub struct ImageName<'a> {
    pub repository: &'a str,
    tag: Option<&'a str>,
    digest: Option<&'a str>,
}

impl<'a> ImageName<'a> {
    /// `None` for a name that no registry could hold.
    pub fn parse(image: &'a str) -> Option<Self> {
        let (name, digest) =
            image.split_once('@').map_or((image, None), |(name, digest)| (name, Some(digest)));
        let (repository, tag) = match name.rsplit_once(':') {
            Some((repository, tag)) if !tag.contains('/') => (repository, Some(tag)),
            _ => (name, None),
        };
        let name = Self { repository, tag, digest };
        let edge = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        let is_segment = |segment: &str| {
            segment.starts_with(edge)
                && segment.ends_with(edge)
                && segment.chars().all(|c| edge(c) || "._-".contains(c))
        };
        let is_word = |word: &str, extra: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
        };
        let (host, path) = name.host_and_path();
        let valid = host.is_none_or(|host| is_word(host, ".-:"))
            && path.split('/').all(is_segment)
            && tag.is_none_or(|tag| is_word(tag, "._-") && !tag.starts_with(['.', '-']))
            && digest.is_none_or(|digest| is_word(digest, ":"));
        valid.then_some(name)
    }

    pub fn tag(&self) -> &'a str {
        self.tag.unwrap_or(if self.digest.is_none() { "latest" } else { "" })
    }

    pub fn is_latest(&self) -> bool {
        self.tag() == "latest"
    }

    /// `nginx` for `example.com/team/nginx:1.27`.
    pub fn base(&self) -> &'a str {
        self.repository.rsplit('/').next().unwrap_or_default()
    }

    /// The repository as the container runtime spells it out.
    pub fn full_repository(&self) -> String {
        match self.host_and_path() {
            (Some(_), _) => self.repository.into(),
            (None, path) if path.contains('/') => ["docker.io/", path].concat(),
            (None, path) => ["docker.io/library/", path].concat(),
        }
    }

    pub fn full(&self) -> String {
        match self.digest {
            Some(digest) => [&self.full_repository(), "@", digest].concat(),
            None => [&self.full_repository(), ":", self.tag()].concat(),
        }
    }

    fn host_and_path(&self) -> (Option<&'a str>, &'a str) {
        match self.repository.split_once('/') {
            Some((host, path)) if host.contains(['.', ':']) || host == "localhost" => {
                (Some(host), path)
            }
            _ => (None, self.repository),
        }
    }
}
