//! What the programs of a container see around them.

use std::time::Duration;

use k8s_openapi::api::core::v1::PodSpec;
use sh::{
    Context, Entry, Files, Flavor, Found, Kind, Lookup, Mounts, Next, Pid, Printed, Program,
    System, Table, Tree, User,
};

use super::{Process, Surroundings};
use crate::network::{NAME_SERVER, Resolver};
use crate::node::image::Behaviour;
use crate::node::server::Server;
use crate::node::volumes::{Sources, Volume, open_folder, plain_path};
use api::kinds::{ImageName, PodExt, Spec, TOKEN_PATH, TOKEN_VOLUME_PREFIX};
use api::{Items, Pod, Text};
use text::{Message, msg};

const LONGEST_TEXT: usize = 4 << 20;
/// How long a program that is left out of a script is taken to run.
const LEFT_OUT: Duration = Duration::from_secs(1);

struct Inside<'a, 'b> {
    process: &'a mut Process,
    around: &'a mut Surroundings<'b>,
    /// Once a file has been asked for: the trees, which are on loan, and whose each is.
    mounts: Option<(Mounts, Vec<Owner>)>,
}

#[derive(PartialEq)]
enum Owner {
    Container,
    Volume(String),
    Disk(String),
    Nobody,
}

impl Behaviour {
    /// What a command line comes to in this image.
    pub(super) fn find(&self, words: &[String]) -> Found {
        let (folder, name) = words[0].rsplit_once('/').unwrap_or(("/bin", &words[0]));
        let is_there = folder.ends_with("bin") && self.contents().programs.contains(name);
        match sh::tools::find(name) {
            _ if self.image.server.as_deref() == Some(name) => {
                Found::Program(Server::with_arguments(self))
            }
            Some(_) if is_there || (self.is_stand_in() && folder.ends_with("bin")) => Found::Tool,
            _ if is_there || self.image.base.is_none() => Found::NotSimulated,
            _ => Found::Missing,
        }
    }
}

impl Process {
    pub(super) fn find(&self, words: &[String]) -> Found {
        match self.behaviour.find(words) {
            // What was left out may have installed it.
            Found::Missing if self.guess.is_some() && !words[0].contains('/') => Found::Tool,
            found => found,
        }
    }

    pub(super) fn with_system<T>(
        &mut self,
        around: &mut Surroundings,
        work: impl FnOnce(&mut Table, &mut dyn System) -> T,
    ) -> T {
        let mut table = std::mem::take(&mut self.table);
        let ports = Vec::from_iter(table.ports().cloned());
        let mut inside = Inside { process: self, around, mounts: None };
        let result = work(&mut table, &mut inside);
        inside.unmount();
        *around.is_changed |= table.has_connections() || !table.ports().eq(&ports);
        self.table = table;
        result
    }
}

impl Surroundings<'_> {
    fn pod(&self) -> Option<&Pod> {
        self.store.get(self.pod)
    }

    pub(super) fn hostname(&self) -> String {
        let on_node =
            self.pod().filter(|pod| pod.spec().host_network == Some(true)).and_then(Pod::node);
        let own = self.pod().and_then(|pod| pod.spec().hostname.as_deref());
        on_node.or(own).unwrap_or(&self.pod.name).chars().take(63).collect()
    }

    fn resolver(&self) -> Resolver {
        self.pod().map_or_else(|| Resolver::in_namespace(&self.pod.namespace), Resolver::of)
    }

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

    fn mount(&mut self) -> (Mounts, Vec<Owner>) {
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

    fn unmount(&mut self) {
        let Some((all, owners)) = self.mounts.take() else { return };
        // Another pod may write to a disk at any time.
        let reads_a_disk = all.visited.iter().any(|tree| matches!(owners[*tree], Owner::Disk(_)));
        *self.around.is_changed |= all.is_changed || reads_a_disk;
        if all.is_full {
            self.process.guess.get_or_insert(msg!("kubelet.out-of-room"));
        }
        for (tree, owner) in all.trees.into_iter().zip(&owners) {
            if let Some(place) = self.tree_of(owner) {
                *place = tree;
            }
        }
    }
}

impl System for Inside<'_, '_> {
    fn now(&self) -> sh::Time {
        self.around.now.into()
    }

    fn flavor(&self) -> Flavor {
        self.process.behaviour.contents().flavor
    }

    fn hostname(&self) -> String {
        self.around.hostname()
    }

    fn user(&self) -> User {
        self.process.setup.user.clone()
    }

    fn files(&mut self) -> &mut dyn Files {
        let mounts = self.mounts.take().unwrap_or_else(|| self.mount());
        &mut self.mounts.insert(mounts).0
    }

    fn print(&mut self, terminal: Pid, printed: Printed) {
        self.process.print(terminal, printed, self.around.now);
    }

    fn find(&mut self, words: &[String]) -> Found {
        self.process.find(words)
    }

    fn stand_in(&mut self, terminal: Pid, pid: Pid, why: Message) -> Box<dyn Program> {
        let process = &mut *self.process;
        if let Some(session) = process.sessions.iter_mut().find(|session| session.pid == terminal) {
            let status = session.leave_out(why, self.around.now);
            return Box::new(move |_: &mut Context| Ok(Next::Exit(status)));
        }
        // Somebody who is typing in the container sees the note, and can do without the program.
        if process.setup.has_stdin && pid != process.main {
            process.print(terminal, Printed::Note(why), self.around.now);
            return Box::new(|_: &mut Context| Ok(Next::Exit(1)));
        }
        process.guess.get_or_insert(why);
        if pid == process.main {
            return Server::stand_in(&process.behaviour, process.setup.is_task);
        }
        let end = self.now() + LEFT_OUT;
        Box::new(move |cx: &mut Context| {
            Ok(if cx.now() < end { Next::Sleep(end) } else { Next::Exit(0) })
        })
    }

    fn look_up(&mut self, name: &str, reads_hosts: bool) -> Lookup {
        *self.around.is_changed = true;
        let hosts = if reads_hosts {
            self.files().read("/etc/hosts").unwrap_or_default()
        } else {
            Default::default()
        };
        let hosts = String::from_utf8_lossy(&hosts);
        let mut entries =
            hosts.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace);
        let listed =
            entries.find_map(|mut words| words.next().filter(|_| words.any(|known| known == name)));
        match listed {
            Some(address) => {
                Lookup { name: name.into(), addresses: vec![address.into()], ..Lookup::default() }
            }
            None => self.around.resolver().look_up(self.around.store, name),
        }
    }

    fn name_server(&self) -> &'static str {
        NAME_SERVER
    }

    fn random(&mut self) -> u64 {
        (self.process.lots_drawn, *self.around.is_changed) = (self.process.lots_drawn + 1, true);
        let seed =
            self.around.seed.of(&self.around.pod.name).nth(self.process.started.millis() as u64);
        seed.nth(self.process.lots_drawn).below(u64::MAX)
    }

    fn longest_text(&self) -> usize {
        LONGEST_TEXT
    }

    fn is_port_taken(&self, port: u16) -> bool {
        self.around.taken.iter().any(|ports| *ports != sh::Ports::All && ports.has(port))
    }

    fn has_old_nslookup(&self) -> bool {
        ImageName::parse(&self.process.image)
            .is_some_and(|name| name.base() == "busybox" && name.tag().starts_with("1.28"))
    }
}
