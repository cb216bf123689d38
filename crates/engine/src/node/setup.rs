//! What the kubelet tells the runtime about a container: its command, variables, user and mounts.

use k8s_openapi::api::core::v1::{Container, VolumeMount};
use sh::{Tree, User};

use super::container::Role;
use super::environment::{self, Links, Variables};
use super::image::Behaviour;
use super::volumes::{Volume, Volumes, plain_path};
use api::kinds::{Amounts, Spec, TOKEN_VOLUME_PREFIX};
use api::{Items, Meta, Pod, Store, Text};

pub const SEARCH_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

#[derive(Debug)]
pub struct Setup {
    /// It is empty for the program of a stand-in.
    pub command: Vec<String>,
    declared: Variables,
    links: Links,
    pub user: User,
    pub directory: String,
    pub mounts: Vec<Mount>,
    pub has_token: bool,
    pub is_read_only: bool,
    pub has_stdin: bool,
    pub has_tty: bool,
    /// A stand-in that is an init container, or that is not always restarted, is taken to have an end.
    pub is_task: bool,
    /// The command of a first process that is not the container's own.
    pub shares_with: Vec<String>,
    /// The index of the container that has that process, if one has.
    pub target: Option<usize>,
    pub limits: Amounts,
    pub message_path: String,
    pub message_falls_back: bool,
}

#[derive(Debug)]
pub struct Mount {
    pub volume: String,
    pub point: String,
    pub sub_path: String,
    pub is_read_only: bool,
    /// A `subPath` of a ConfigMap or a Secret only ever sees the files as they were at the start.
    pub frozen: Option<Tree>,
}

/// What a set-up is worked out from.
pub struct Plan<'a> {
    pub pod: &'a Pod,
    pub spec: &'a Container,
    pub role: Role,
    pub behaviour: &'a Behaviour,
    pub address: &'a str,
    pub links: &'a Links,
    pub volumes: &'a Volumes,
    pub store: &'a Store,
}

impl Plan<'_> {
    /// Fails with the message of a `CreateContainerConfigError`.
    pub fn setup(&self) -> Result<Setup, String> {
        let Self { pod, spec, role, behaviour, links, .. } = *self;
        let declared = environment::declared(pod, spec, self.address, links, self.store)?;
        let expand = |text: &str| environment::expand(text, &declared, links);
        let [command, args] =
            [&spec.command, &spec.args].map(|it| it.items().iter().map(|it| expand(it)).collect());
        let (tokens, mounts): (Vec<_>, Vec<_>) =
            spec.volume_mounts.items().iter().partition(|mount| mount.name == TOKEN_VOLUME_PREFIX);
        let directory = spec.working_dir.as_ref().or(behaviour.image.directory.as_ref());
        let is_shared = pod.spec().share_process_namespace == Some(true);
        Ok(Setup {
            command: behaviour.command_line(command, args, spec.stdin == Some(true)),
            user: self.user()?,
            directory: directory.map_or("/", String::as_str).into(),
            mounts: mounts.into_iter().map(|mount| self.mount(mount, &expand)).collect(),
            has_token: !tokens.is_empty(),
            is_read_only: spec
                .security_context
                .as_ref()
                .and_then(|it| it.read_only_root_filesystem)
                == Some(true),
            has_stdin: spec.stdin == Some(true),
            has_tty: spec.tty == Some(true),
            is_task: role == Role::Init
                || (role == Role::Regular && pod.spec().restart_policy.text() != "Always"),
            shares_with: if is_shared { vec!["/pause".into()] } else { Vec::new() },
            target: None,
            limits: Amounts::limited(spec),
            message_path: spec.termination_message_path.text().into(),
            message_falls_back: spec.termination_message_policy.text() == "FallbackToLogsOnError",
            links: links.clone(),
            declared,
        })
    }

    fn mount(&self, mount: &VolumeMount, expand: &dyn Fn(&str) -> String) -> Mount {
        let sub_path = plain_path(
            &mount.sub_path_expr.as_deref().map_or(mount.sub_path.text().into(), expand),
        );
        let projected = match self.volumes.get(&mount.name) {
            Some(Volume::Projected(_, tree)) => Some(tree),
            _ => None,
        };
        let volume =
            self.pod.spec().volumes.items().iter().find(|volume| volume.name == mount.name);
        let by_claim = volume.and_then(|volume| volume.persistent_volume_claim.as_ref()?.read_only);
        Mount {
            volume: mount.name.clone(),
            point: plain_path(&mount.mount_path),
            is_read_only: projected.is_some()
                || mount.read_only == Some(true)
                || by_claim == Some(true),
            frozen: projected.filter(|_| !sub_path.is_empty()).cloned(),
            sub_path,
        }
    }

    fn user(&self) -> Result<User, String> {
        let (own, shared) =
            (self.spec.security_context.as_ref(), self.pod.spec().security_context.as_ref());
        let number = |id: Option<i64>| id.and_then(|id| u32::try_from(id).ok());
        let asked =
            number(own.and_then(|it| it.run_as_user).or(shared.and_then(|it| it.run_as_user)));
        let group =
            number(own.and_then(|it| it.run_as_group).or(shared.and_then(|it| it.run_as_group)));
        let is_guarded =
            own.and_then(|it| it.run_as_non_root).or(shared.and_then(|it| it.run_as_non_root));
        let named = self.behaviour.image.user.as_deref();
        if is_guarded == Some(true) {
            self.check_not_root(asked, named)?;
        }
        let contents = self.behaviour.contents();
        // A stand-in that may not run as root is taken not to.
        let usual = if is_guarded == Some(true) { "65532" } else { "0" };
        let name = asked.map_or(named.unwrap_or(usual).into(), |uid| uid.to_string());
        let account = contents.users.iter().find(|fields| fields[0] == name || fields[2] == name);
        let field = |index: usize| account.and_then(|fields| fields[index].parse().ok());
        let memberships = contents.groups.iter().filter_map(|fields| {
            fields[3]
                .split(',')
                .any(|member| Some(member) == account.map(|it| it[0].as_str()))
                .then(|| fields[2].parse().ok())?
        });
        let extra = shared
            .into_iter()
            .flat_map(|it| it.fs_group.iter().chain(it.supplemental_groups.items()));
        let mut groups =
            Vec::from_iter(memberships.chain(extra.filter_map(|id| number(Some(*id)))));
        groups.sort_unstable();
        groups.dedup();
        Ok(User {
            uid: field(2).or(name.parse().ok()).unwrap_or(0),
            gid: group.or(field(3)).unwrap_or(0),
            groups,
        })
    }

    fn check_not_root(&self, asked: Option<u32>, named: Option<&str>) -> Result<(), String> {
        let problem = match (asked, named) {
            (Some(0), _) => "container's runAsUser breaks non-root policy".into(),
            (Some(_), _) => return Ok(()),
            (_, None) if self.behaviour.is_stand_in() => return Ok(()),
            (_, None | Some("0")) => "container has runAsNonRoot and image will run as root".into(),
            (_, Some(name)) if name.parse::<u32>().is_ok() => return Ok(()),
            (_, Some(name)) => format!(
                "container has runAsNonRoot and image has non-numeric user ({name}), cannot verify user is non-root"
            ),
        };
        let pod = format!("{}_{}({})", self.pod.name(), self.pod.namespace(), self.pod.uid());
        Err(format!("{problem} (pod: {pod:?}, container: {})", self.spec.name))
    }
}

impl Setup {
    pub fn expand(&self, text: &str) -> String {
        super::environment::expand(text, &self.declared, &self.links)
    }

    /// The pod's own win over those of Services, and all of them over the image's.
    pub fn variables(&self, behaviour: &Behaviour, hostname: &str, has_tty: bool) -> sh::Variables {
        let account =
            behaviour.contents().users.iter().find(|fields| fields[2].parse() == Ok(self.user.uid));
        let home = account.and_then(|fields| fields.get(5)).map_or("/", String::as_str);
        let pair = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        let first = [("PATH", SEARCH_PATH), ("HOSTNAME", hostname)].map(pair);
        let last =
            has_tty.then_some(("TERM", "xterm")).into_iter().chain([("HOME", home)]).map(pair);
        let is_free =
            |(name, _): &(String, String)| self.declared.iter().all(|(known, _)| known != name);
        let of_image = first.into_iter().chain(behaviour.image.env.clone()).filter(is_free);
        let of_services = self.links.values().flat_map(|variables| variables.iter().cloned());
        of_image
            .chain(self.declared.clone())
            .chain(of_services.chain(last).filter(is_free))
            .collect()
    }
}
