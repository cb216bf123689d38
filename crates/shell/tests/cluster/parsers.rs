//! The parsers that we wrote never panic, and read back what they write.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{seeded, world};
use api::JsonPath;
use api::yaml;
use api::{Quantity, Selector};
use engine::timeline::Timeline;
use kubeloop_shell::{Environment, Folder, Job, Mode, Script};
use text::command_line;

/// Text made of the pieces that mean something to a parser, which finds more than noise does.
fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => select(pieces.split('¦').collect::<Vec<_>>()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

const YAML: &str = "a¦: ¦:¦- ¦\n¦  ¦ ¦[¦]¦{¦}¦,¦&x ¦*x¦<<¦'¦\"¦\\¦#¦|¦>¦!!str ¦!t ¦---¦...¦? ¦yes¦n¦~¦0644¦1_0¦0x¦1e3¦.5¦.inf¦12:30¦\t¦é¦\
                    a long run of words that goes past the width at which lines fold";

fn json_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        soup(YAML).prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        let key = soup(YAML).prop_filter("a merge key", |key| key != "<<");
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..4).prop_map(Value::from_iter)
        ]
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn yaml_never_panics(text in soup(YAML), bytes in any::<Vec<u8>>()) {
        let (documents, _) = yaml::documents(&text);
        prop_assert!(documents.iter().all(|document| document.line_of("a.a[0]") <= text.lines().count() + 1));
        prop_assert!(yaml::lookalike(&text).is_none_or(|(line, _)| line <= text.lines().count()));
        prop_assert!(yaml::decode(&bytes).is_err() || !yaml::decode(&bytes).unwrap().contains('\r'));
    }

    #[test]
    fn yaml_reads_back_what_it_writes(value in json_value()) {
        let (object, text) = (json!({ "a": value }), yaml::write(&json!({ "a": value })));
        prop_assert_eq!(yaml::value(&text).ok(), Some(object), "{}", text);
    }

    #[test]
    fn a_selector_reads_back_what_it_prints(text in soup("a¦b.c/d¦1¦=¦==¦!=¦!¦ in ¦ notin ¦(¦)¦(x,y)¦,¦ ¦>¦<")) {
        if let Ok(selector) = text.parse::<Selector>() {
            prop_assert_eq!(selector.to_string().parse(), Ok(selector));
        }
    }

    #[test]
    fn a_quantity_keeps_its_value_in_canonical_form(text in soup("1¦0¦5¦1024¦99999999999¦.¦-¦+¦m¦n¦k¦Ki¦Gi¦Ei¦E¦e")) {
        if let Ok(quantity) = text.parse::<Quantity>() {
            let again: Quantity = quantity.to_string().parse().unwrap();
            prop_assert!(!again.exceeds(quantity) && !quantity.exceeds(again), "{quantity} became {again}");
        }
    }

    #[test]
    fn jsonpath_never_panics_and_leaves_plain_text_alone(text in soup("{¦}¦{.a¦.¦..¦a¦[¦]¦[*]¦[0]¦-1¦:¦,¦?(¦)¦@¦==¦<¦'¦\"¦\\¦range ¦{end}¦$¦ ")) {
        let rendered = JsonPath::parse(&text).and_then(|path| path.render(&json!({
            "a": [{ "a": 1 }, "é", [null]],
        })));
        let is_plain = !text.contains('{');
prop_assert!(!is_plain || rendered == Ok(text));
    }

    #[test]
    fn a_script_that_does_not_parse_names_a_line_of_it(text in soup("a¦ ¦\n¦'¦\"¦\\¦$¦$(¦)¦${¦}¦<<E¦<<-¦\nE\n¦|¦&&¦;¦>¦2>&1¦<¦#¦=¦é")) {
        if let Err(error) = Script::parse(&text) {
            let line: usize = error.words().in_english().split([' ', ':']).nth(1).unwrap().parse().unwrap();
            prop_assert!(line <= text.split('\n').count());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn quoted_words_reach_a_command_unchanged(words in prop::collection::vec(soup("a¦ ¦'¦\"¦$A¦$(x)¦\\¦\n¦;¦|¦>¦#¦="), 1..4)) {
        let (script, mut printed) = (Script::parse(&format!("echo _ {}", command_line(&words))).unwrap(), String::new());
        let (mut timeline, mut folder) = (Timeline::new(world(0)), Folder::default());
        Job::new(script, Mode::Script).run(&mut timeline, &mut folder, &mut Environment::default(), |_, text| printed += text);
        prop_assert_eq!(printed, format!("_ {}\n", words.join(" ")));
    }
}
