//! Discovery, lists, tables, watches and logs.

use futures_util::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::{ConfigMap, Pod};
use kube::api::{ListParams, LogParams, WatchEvent, WatchParams};
use kube::{Api, Discovery, ResourceExt};
use serde_json::{Value, json};

use super::{JSON, MAPS, Served, WEB, call, get};

#[tokio::test]
async fn every_kind_that_discovery_names_can_be_listed_and_has_a_schema() {
    let served = Served::after("addon database-crd | kubectl apply -f -; settle");
    let client = served.client().await;
    assert_eq!(client.apiserver_version().await.unwrap().git_version, "v1.34.3");
    let (discovery, mut kinds) = (Discovery::new(client.clone()).run().await.unwrap(), Vec::new());
    for (resource, able) in discovery.groups().flat_map(|group| group.recommended_resources()) {
        if !able.supports_operation("watch") {
            continue;
        }
        let root = format!(
            "/{}/{}",
            if resource.group.is_empty() { "api" } else { "apis" },
            resource.api_version
        );
        let list = get(&client, &format!("{root}/{}", resource.plural)).await;
        assert_eq!(list["kind"], format!("{}List", resource.kind));
        if ["", "apps", "batch"].contains(&resource.group.as_str()) && !kinds.contains(&root) {
            let schemas =
                get(&client, &format!("/openapi/v3{root}")).await["components"]["schemas"]
                    .to_string();
            assert!(schemas.contains(&format!("\"kind\":\"{}\"", resource.kind)));
        }
        kinds.extend([root, resource.kind]);
    }
    assert!(["Pod", "CronJob", "Database"].iter().all(|kind| kinds.iter().any(|own| own == kind)));
}

#[tokio::test]
async fn the_pages_of_a_list_agree_whatever_happens_between_them() {
    let mut served =
        Served::after("create cm a; create cm b; create cm c; create cm d; label cm a b c d x=y");
    let maps = Api::<ConfigMap>::default_namespaced(served.client().await);
    let paging = ListParams::default().labels("x in (y)").fields("metadata.name!=b").limit(2);
    let first = maps.list(&paging).await.unwrap();
    served.run("delete cm d; create cm e; label cm e x=y");
    let second = maps
        .list(&paging.continue_token(first.metadata.continue_.as_ref().unwrap()))
        .await
        .unwrap();
    assert_eq!(
        Vec::from_iter(first.iter().chain(&second).map(ResourceExt::name_any)),
        ["a", "c", "d"]
    );
    assert_eq!(
        (second.metadata.resource_version, second.metadata.continue_),
        (first.metadata.resource_version, None)
    );
}

#[tokio::test]
async fn objects_come_as_tables_as_metadata_and_as_metrics() {
    let mut served = Served::with_web();
    let client = served.client().await;
    let (_, table) =
        call(&client, &format!("GET {WEB}"), "application/json;as=Table;v=v1;g=meta.k8s.io", "")
            .await;
    assert_eq!(table["rows"][0]["cells"].as_array().unwrap()[..4], ["web", "3/3", "3", "3"]);
    assert_eq!(table["rows"][0]["object"]["kind"], "PartialObjectMetadata");
    assert_eq!(
        [&table["columnDefinitions"][2]["name"], &table["columnDefinitions"][5]["priority"]],
        [&json!("Up-To-Date"), &json!(1)]
    );

    let pods = Api::<Pod>::all(client.clone());
    assert_eq!(pods.list_metadata(&Default::default()).await.unwrap().items.len(), 3);
    served.run("fault load app=web 600m; autoscale deployment web --max=3 --cpu=70%");
    let metrics = get(&client, "/apis/metrics.k8s.io/v1beta1/pods").await;
    assert_eq!(metrics["items"][0]["containers"][0]["usage"]["cpu"], "200m");
    let old =
        get(&client, "/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers/web").await;
    assert_eq!(old["spec"]["targetCPUUtilizationPercentage"], 70);
}

fn gist(event: WatchEvent<ConfigMap>) -> String {
    match event {
        WatchEvent::Added(own) => format!("added {}", own.name_any()),
        WatchEvent::Modified(own) => format!("modified {}", own.name_any()),
        WatchEvent::Deleted(own) => format!("deleted {}", own.name_any()),
        WatchEvent::Bookmark(own) => format!("bookmark {:?}", own.metadata.annotations),
        WatchEvent::Error(status) => format!("error {}", status.code),
    }
}

#[tokio::test]
async fn a_watch_has_every_change_since_its_version_as_its_selector_sees_it() {
    let mut served = Served::after("create cm a; label cm a x=y");
    let maps = Api::<ConfigMap>::default_namespaced(served.client().await);
    let version = maps.list(&Default::default()).await.unwrap().metadata.resource_version.unwrap();
    served.run("create cm b; label cm b x=y; annotate cm a n=1; annotate cm a m=2; label cm a x-");
    let selected = WatchParams::default().labels("x=y");
    let events = maps.watch(&selected, &version).await.unwrap();
    served.run("delete cm b");
    let seen: Vec<_> = events.take(5).map_ok(gist).try_collect().await.unwrap();
    assert_eq!(seen, ["added b", "modified a", "modified a", "deleted a", "deleted b"]);

    let streaming = WatchParams::streaming_lists().fields("metadata.name=a").timeout(1);
    let seen: Vec<_> =
        maps.watch(&streaming, "").await.unwrap().map_ok(gist).try_collect().await.unwrap();
    assert_eq!(
        seen,
        ["added a", r#"bookmark {"k8s.io/initial-events-end": "true"}"#, "bookmark {}"]
    );
}

#[tokio::test]
async fn a_watch_that_falls_behind_is_told_to_list_again_and_holds_nothing_up() {
    let mut served = Served::after("");
    let client = served.client().await;
    let pods = Api::<Pod>::all(client.clone());
    let unread = pods.watch(&Default::default(), "0").await.unwrap();
    let version = get(&client, MAPS).await["metadata"]["resourceVersion"].take();
    served.run("create deployment many --image=nginx --replicas=2500; settle");
    assert_eq!(pods.list_metadata(&Default::default()).await.unwrap().items.len(), 2500);
    let last = unread.try_fold(None, async |_, event| Ok(Some(event))).await.unwrap();
    assert!(matches!(last, Some(WatchEvent::Error(status)) if status.code == 410));
    for version in [version.as_str().unwrap(), "99999999"] {
        let (_, event) =
            call(&client, &format!("GET {MAPS}?watch=1&resourceVersion={version}"), JSON, "").await;
        assert_eq!(
            [&event["type"], &event["object"]["reason"]],
            [&Value::from("ERROR"), &Value::from("Expired")]
        );
    }
}

#[tokio::test]
async fn logs_are_read_and_followed_to_their_end() {
    let mut served = Served::after("run p --image=nginx:1.27; run q --image=nginx:missing; settle");
    let pods = Api::<Pod>::default_namespaced(served.client().await);
    assert_eq!(pods.logs("p", &Default::default()).await.unwrap(), served.run("logs p"));
    let last = LogParams { tail_lines: Some(1), ..Default::default() };
    assert_eq!(pods.logs("p", &last).await.unwrap(), served.run("logs p --tail=1"));
    assert!(pods.logs("q", &last).await.unwrap_err().to_string().contains("is waiting to start"));

    let (follow, before) = (LogParams { follow: true, ..Default::default() }, served.run("logs p"));
    let crash = async {
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        served.run("fault crash p");
    };
    assert!(tokio::join!(pods.logs("p", &follow), crash).0.unwrap().starts_with(&before));
}
