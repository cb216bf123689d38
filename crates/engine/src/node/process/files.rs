//! Putting a container's files together, from its image, the kubelet's own files and its volumes.

use k8s_openapi::api::core::v1::PodSpec;
use sh::{Entry, Kind, Mounts, Tree};

use super::Surroundings;
use super::system::Inside;
use crate::node::volumes::{Sources, Volume, open_folder, plain_path};
use api::kinds::{Spec, TOKEN_PATH, TOKEN_VOLUME_PREFIX};
use api::{Items, Pod, Text};

/// Whom a tree goes back to.
#[derive(PartialEq)]
pub enum Owner {
    Container,
    Volume(String),
    Disk(String),
    Nobody,
}

impl Surroundings<'_> {
    fn hosts(&self, spec: &PodSpec) -> String {
        let (hostname, namespace) = (self.hostname(), &self.pod.namespace);
        let full = spec
            .subdomain
            .as_ref()
            .map(|it| format!("{hostname}.{it}.{namespace}.svc.cluster.local\t"));
        let mut text = format!(
            "# Kubernetes-managed hosts file{}.\n127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n\
             fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n\
             {}\t{}{hostname}\n",
            if spec.host_network == Some(true) { " (host network)" } else { "" },
            self.address,
            full.text()
        );
        text.extend(spec.host_aliases.as_ref().map(|_| "\n# Entries added by HostAliases.\n"));
        for alias in spec.host_aliases.items() {
            text += &format!("{}\t{}\n", alias.ip, alias.hostnames.items().join("\t"));
        }
        text
    }
}

impl Inside<'_, '_> {
    /// The image's files, and those that the kubelet and the runtime add.
    fn own_files(&self) -> Tree {
        let (Self { process, around, .. }, now) = (self, self.process.started.into());
        let mut tree = process.behaviour.contents().files.clone();
        let files = [
            ("/etc/hostname", format!("{}\n", around.hostname()), 0o644),
            (
                "/etc/hosts",
                around.pod().map(|pod| around.hosts(pod.spec())).unwrap_or_default(),
                0o644,
            ),
            ("/etc/resolv.conf", around.resolver().text(), 0o644),
            ("/dev/null", String::new(), 0o666),
            (&plain_path(&process.setup.message_path), String::new(), 0o666),
        ];
        for (path, content, mode) in files.into_iter().filter(|(path, ..)| !path.is_empty()) {
            tree.put(path, Entry::file(content, mode, now));
        }
        let directory = plain_path(&process.setup.directory);
        if tree.get(&directory).is_none() {
            tree.put(&directory, Entry::new(Kind::Directory, 0o755, now));
        }
        tree
    }

    fn token(&mut self) -> Option<Tree> {
        let Surroundings { store, disks, volumes, now, pod, .. } = &mut *self.around;
        if !volumes.contains_key(TOKEN_VOLUME_PREFIX) {
            let pod = store.get::<Pod>(pod)?;
            let spec =
                pod.spec().volumes.items().iter().find(|it| it.name == TOKEN_VOLUME_PREFIX)?;
            let volume = Sources { pod, store, disks, now: *now }.volume(spec, None).ok()??;
            volumes.insert(TOKEN_VOLUME_PREFIX.into(), volume);
        }
        if let Volume::Projected(_, tree) = &volumes[TOKEN_VOLUME_PREFIX] {
            Some(tree.clone())
        } else {
            None
        }
    }

    pub fn mount(&mut self) -> (Mounts, Vec<Owner>) {
        let (setup, now) = (self.process.setup.clone(), self.around.now);
        let own = self.process.files.take().unwrap_or_else(|| self.own_files());
        let mut all = Mounts {
            trees: vec![own],
            user: setup.user.clone(),
            now: now.into(),
            ..Mounts::default()
        };
        let mut owners = vec![Owner::Container];
        let at = |point: &str, tree, within: &str, is_read_only| sh::Mount {
            point: point.into(),
            tree,
            within: within.into(),
            is_read_only,
        };
        let message = plain_path(&setup.message_path);
        all.mounts.push(at("", 0, "", setup.is_read_only));
        all.mounts.extend((!message.is_empty()).then(|| at(&message, 0, &message, false)));
        if let Some(token) = setup.has_token.then(|| self.token()).flatten() {
            all.mounts.push(at(TOKEN_PATH, all.trees.len(), "", true));
            all.trees.push(token);
            owners.push(Owner::Nobody);
        }
        for mount in &setup.mounts {
            let (owner, folder) = match (self.around.volumes.get(&mount.volume), &mount.frozen) {
                (_, Some(tree))
                    if let Some(Entry { kind: Kind::Link(data), .. }) = tree.get("/..data") =>
                {
                    (Owner::Nobody, format!("/{data}"))
                }
                (Some(Volume::Disk(disk, folder)), _) => {
                    (Owner::Disk(disk.clone()), folder.clone())
                }
                _ => (Owner::Volume(mount.volume.clone()), String::new()),
            };
            let known = owners.iter().position(|known| *known == owner && owner != Owner::Nobody);
            let (index, within) = (known.unwrap_or(owners.len()), folder + mount.sub_path.as_str());
            if known.is_none() {
                all.trees.push(
                    mount
                        .frozen
                        .clone()
                        .or(self.tree_of(&owner).map(std::mem::take))
                        .unwrap_or_default(),
                );
                owners.push(owner);
            }
            if all.trees[index].get(&within).is_none() {
                all.trees[index].put(&within, open_folder(None, now));
            }
            all.mounts.push(at(&mount.point, index, &within, mount.is_read_only));
        }
        (all, owners)
    }

    fn tree_of(&mut self, owner: &Owner) -> Option<&mut Tree> {
        match owner {
            Owner::Container => Some(self.process.files.get_or_insert_default()),
            Owner::Volume(name) => match self.around.volumes.get_mut(name)? {
                Volume::Empty(tree) | Volume::Projected(_, tree) => Some(tree),
                Volume::Disk(..) => None,
            },
            Owner::Disk(name) => self.around.disks.get_mut(name),
            Owner::Nobody => None,
        }
    }

    pub fn unmount(&mut self) {
        let Some((all, owners)) = self.mounts.take() else { return };
        // Another pod may write to a disk at any time.
        let reads_a_disk = all.visited.iter().any(|tree| matches!(owners[*tree], Owner::Disk(_)));
        *self.around.is_changed |= all.is_changed || reads_a_disk;
        self.process.may_have_changed_a_disk |= all.is_changed && reads_a_disk;
        for (tree, owner) in all.trees.into_iter().zip(&owners) {
            if let Some(place) = self.tree_of(owner) {
                *place = tree;
            }
        }
    }
}
