//! A controller written with kube-rs, as for a real cluster. It gives every Deployment a ConfigMap
//! that says how many of its pods are ready, and puts that back if it is changed or deleted.
//!
//! ```sh
//! kubeloop --serve --write-kubeconfig kubeconfig
//! cargo run --example motd kubeconfig      # in another terminal
//! ```

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::StreamExt;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ObjectMeta, Patch, PatchParams};
use kube::config::Kubeconfig;
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, Config, Resource, ResourceExt};

/// It is told which Deployment to look at, and never what happened to it.
async fn reconcile(deployment: Arc<Deployment>, maps: Arc<Api<ConfigMap>>) -> kube::Result<Action> {
    let ready = deployment.status.as_ref().and_then(|status| status.ready_replicas).unwrap_or(0);
    let name = format!("{}-motd", deployment.name_any());
    let wanted = ConfigMap {
        metadata: ObjectMeta {
            name: Some(name.clone()),
            owner_references: deployment.controller_owner_ref(&()).map(|owner| vec![owner]),
            ..Default::default()
        },
        data: Some([("motd".into(), format!("{ready} ready"))].into()),
        ..Default::default()
    };
    maps.patch(&name, &PatchParams::apply("motd").force(), &Patch::Apply(wanted)).await?;
    Ok(Action::await_change())
}

pub async fn run(client: Client) {
    let maps = Api::<ConfigMap>::default_namespaced(client.clone());
    let try_again = |_, _: &_, _| Action::requeue(Duration::from_secs(5));
    Controller::new(Api::<Deployment>::default_namespaced(client), Default::default())
        .owns(maps.clone(), Default::default())
        .run(reconcile, try_again, Arc::new(maps))
        .for_each(async |outcome| match outcome {
            Ok((deployment, _)) => println!("reconciled {}", deployment.name),
            Err(error) => eprintln!("{error}"),
        })
        .await;
}

/// The file must be named, so that it never runs against a real cluster by accident.
#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).context("name the kubeconfig that kubeloop wrote")?;
    let config =
        Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &Default::default()).await?;
    run(config.try_into()?).await;
    Ok(())
}
