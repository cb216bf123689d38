//! `jq` at the prompt, through the real binary. The filters are expected to give what jq 1.6 gives.

mod common;

use tempfile::tempdir;

const PODS: &str = r#"{"items":[
{"name":"web-1","node":"a","labels":{"tier":"front","app":"web"},"restarts":2,"key":"aHVudGVyMg=="},
{"name":"db","node":"b","labels":{},"restarts":0.5},
{"name":"web-2","node":"a","restarts":0}]}
"#;

fn run(script: &str) -> (i32, String) {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("pods.json"), PODS).unwrap();
    common::kubeloop(folder.path(), &["run", "-"], script)
}

#[rustfmt::skip]
const FILTERS: &[(&str, &str)] = &[
    (r#".items[] | select(.node == "a") | .name"#, r#""web-1" "web-2""#),
    (r#".items | map(.restarts) | add, length, max, (add / 5), sort"#, r#"2.5 3 2 0.5 [0,0.5,2]"#),
    (r#".items[0].labels | to_entries, keys, with_entries(.value |= length)"#, r#"[{"key":"tier","value":"front"},{"key":"app","value":"web"}] ["app","tier"] {"tier":5,"app":3}"#),
    (r#".items[0].key | @base64d, (@base64d | @base64)"#, r#""hunter2" "aHVudGVyMg==""#),
    (r#".items[1] | [.name, .restarts, .absent, "a\tb"] | @tsv, @csv, join("-")"#, r#""db\t0.5\t\ta\\tb" "\"db\",0.5,,\"a\tb\"" "db-0.5--a\tb""#),
    (r#".items[:2][] | "\(.name) on \(.node): \(.labels.app // "none")""#, r#""web-1 on a: web" "db on b: none""#),
    (r#"[.items[].name | test("^WEB-\\d"; "i")]"#, r#"[true,false,true]"#),
    (r#""a-1é-22" | gsub("-(?<n>\\d+)"; "<\(.n)>"), sub("-"; ""), [scan("\\d+")], split("-"), capture("(?<x>é)"), split("\\d"; null)"#, r#""a<1>é<22>" "a1é-22" ["1","22"] ["a","1é","22"] {"x":"é"} ["a-","é-","",""]"#),
    (r#".items | group_by(.node) | map({node: .[0].node, count: length})"#, r#"[{"node":"a","count":2},{"node":"b","count":1}]"#),
    (r#".items | sort_by(.node, .restarts) | map(.name), (map(.node) | unique), min_by(.restarts).name"#, r#"["web-2","web-1","db"] ["a","b"] "web-2""#),
    (r#".items[0] | del(.node, .key, .labels.tier, .no.such) | .a.b[1] = 1 | .restarts += 1"#, r#"{"name":"web-1","labels":{"app":"web"},"restarts":3,"a":{"b":[null,1]}}"#),
    (r#"del(.items[] | select(.node == "a")) | [paths], [.. | .name? | values]"#, r#"[["items"],["items",0],["items",0,"name"],["items",0,"node"],["items",0,"labels"],["items",0,"restarts"]] ["db"]"#),
    (r#"[.. | numbers], (.items[1] | [paths(strings)], [.[] | scalars], [.[] | iterables])"#, r#"[2,0.5,0] [["name"],["node"]] ["db","b",0.5] [{}]"#),
    (r#"try (.items[0] + 1) catch ., try ([1, {a: 2}] + 1) catch ."#, r#""object ({\"name\":\"we...) and number (1) cannot be added" "array ([1,{\"a\":2}]) and number (1) cannot be added""#),
    (r#"reduce .items[] as {$name, restarts: $n} ({}; .[$name] = $n)"#, r#"{"web-1":2,"db":0.5,"web-2":0}"#),
    (r#".items[-1] | {name, (.node): (1, 2)}, {a: {b: 1}} * {a: {c: 2}}"#, r#"{"name":"web-2","a":1} {"name":"web-2","a":2} {"a":{"b":1,"c":2}}"#),
    (r#".items | any(.restarts > 1), all(has("labels")), contains([{name: "web"}]), (map(.name) | index("db"))"#, r#"true false true 1"#),
    (r#"def twice(f): f | f; [limit(3; range(1e9) | twice(. * 2))], first(range(5; 9)), (1 | until(. > 99; . * 2))"#, r#"[0,4,8] 5 128"#),
    (r#"try error("no") catch ., (.items[2].labels[]? // "none"), (try (.items | .name) catch .)"#, r#""no" "none" "Cannot index array with string \"name\"""#),
    (r#""100m" | (rtrimstr("m") | tonumber / 1000), ltrimstr("x"), .[1:], ascii_upcase, ([.] | tojson | fromjson)"#, r#"0.1 "100m" "00m" "100M" ["100m"]"#),
    (r#"[1, [2, [3]]] | flatten, reverse, walk(if type == "number" then -. else . end), . - [1]"#, r#"[1,2,3] [[2,[3]],1] [-1,[-2,[-3]]] [[2,[3]]]"#),
];

#[test]
fn filters_give_what_jq_gives() {
    for (filter, wanted) in FILTERS {
        let (status, output) = run(&format!("jq -c '{filter}' pods.json"));
        assert_eq!((status, output.replace('\n', " ").trim_end()), (0, *wanted), "{filter}");
    }
}

#[rustfmt::skip]
const COMMANDS: &[(&str, &str, i32)] = &[
    (r#"echo '{"b":[1,{}],"a":[]}' | jq"#, "{\n  \"b\": [\n    1,\n    {}\n  ],\n  \"a\": []\n}\n", 0),
    ("jq -cS '.items[0].labels' <pods.json", "{\"app\":\"web\",\"tier\":\"front\"}\n", 0),
    ("cat pods.json | jq -r '.items[].node'", "a\nb\na\n", 0),
    ("jq -j '.items[].node' pods.json pods.json", "abaaba", 0),
    ("echo 1 2 3 | jq --slurp -c .", "[1,2,3]\n", 0),
    ("jq -nc --arg a 1 --argjson b 1 '[$a, $b]'", "[\"1\",1]\n", 0),
    ("seq 2 | while read n; do jq -n $n; jq '.items | length' pods.json; done", "1\n3\n2\n3\n", 0),
    ("jq -e .absent pods.json", "null\n", 1),
    ("jq -e empty pods.json", "", 4),
    ("jq '.absent[]' pods.json", "jq: error (at pods.json:4): Cannot iterate over null (null)\n", 5),
    ("echo '\"a\"' | jq '. + 1'", "jq: error (at <stdin>:1): string (\"a\") and number (1) cannot be added\n", 5),
];

#[test]
fn options_choose_the_input_the_form_and_the_status() {
    for (command, output, status) in COMMANDS {
        assert_eq!(run(command), (*status, output.to_string()), "{command}");
    }
}

#[test]
fn it_reads_what_kubectl_prints() {
    let script = "kubectl create secret generic s --from-literal=password=hunter2 >/dev/null
        kubectl get secret s -o json | jq -r '.data | map_values(@base64d).password'";
    assert_eq!(run(script), (0, "hunter2\n".into()));
}

#[test]
fn bad_input_is_an_error() {
    for (command, words, wanted) in [
        ("jq -n '.a |'", "syntax error", 3),
        ("jq -n lenght", "lenght/0 is not defined", 3),
        ("jq -n '$name'", "$name is not defined", 3),
        ("jq -n --arg name", "takes two parameters", 2),
        ("jq . absent.json", "absent.json", 2),
        ("echo NAME READY | jq .", "parse error", 5),
        ("seq 999 | sed 's/.*/[/' | jq .", "recursion limit", 5),
    ] {
        let (status, output) = run(command);
        assert!(status == wanted && output.contains(words), "{command}: {status} {output}");
    }
}

#[test]
fn nothing_of_this_computer_can_be_reached() {
    for words in ["env", "'$ENV'", "now", "halt", "input", "'import \"a\" as a; 1'", "-L ."] {
        let (status, output) = run(&format!("jq -n {words}"));
        assert!(status == 1 && output.contains("is not simulated"), "{words}: {output}");
    }
}

#[test]
fn no_filter_can_hang_or_fill_the_memory_or_the_stack() {
    let (brackets, signs) = ("[".repeat(5000), "- ".repeat(99) + "1");
    for filter in [
        "def f: f; f",
        "def f: try f catch f; f",
        "def f(g): f(g | g); f(.)",
        "repeat(1) | empty",
        "range(infinite) | empty",
        "range(infinite)",
        "[range(1e9)]",
        "\"x\" * 1e12",
        ".[1e12] = 1",
        "reduce range(99) as $_ (\"x\"; . + .)",
        "reduce range(99) as $_ (0; [., .]) | tojson",
        "reduce range(1e6) as $_ (0; [.])",
        "reduce range(1e6) as $_ (null; .a = .)",
        "setpath([range(1e5)]; 1)",
        "\"a\" * 1e6 | [match(\"a.*b|a\"; \"g\")]",
        "[range(1e5)] | . - reverse",
        "[\"x\" * 1e7] as $big | range(infinite) | try ($big + 1) catch empty",
        &brackets,
        &signs,
    ] {
        let (status, output) = run(&format!("jq -n '({filter})' >/dev/null"));
        assert!(status == 1 && output.contains("kubeloop's limit"), "{filter}: {output}");
    }
    let deepest = format!("{}1{}{}", "{a:".repeat(38), " | .".repeat(200), "}".repeat(38));
    assert_eq!(run(&format!("jq -n '{deepest} | .. | numbers'")), (0, "1\n".into()));
}
