//! `typein info`.

use crate::support::signals::*;
use crate::support::*;
use serde_json::{Value, json};
use typein::formats::header::Header;

fn info(name: &str, image: Vec<u8>) -> (String, Value) {
    let desk = Desk::new().with(name, image);
    let json = desk.run(&format!("typein info --json {name}")).succeeds().stdout;
    let text = desk.run(&format!("typein info {name}")).succeeds().text();
    (text, serde_json::from_slice::<Value>(&json).unwrap()[0].take())
}

#[test]
fn lines_and_wrong_checksums_are_reported() {
    let (program, code) =
        (saved_program("p", "1 CLS\n2 CLS"), Header::of_code(b"c", 1, 40_000).blocks(&[1]));
    let good = [&program[..], &code, &code[1..]].concat();
    for damaged in 0..=good.len() {
        let mut blocks = good.clone();
        blocks.get_mut(damaged).into_iter().for_each(|block| *block.last_mut().unwrap() ^= 1);
        let (text, json) = info("a.tap", tap(&blocks));
        let found = [0, 1, 2].map(|item| &json["contents"][item]["checksum_ok"]);
        assert_eq!(json!(found), json!([0, 1, 2].map(|item| item != damaged / 2 || damaged == 5)));
        assert_eq!(text.contains("wrong checksum"), damaged < good.len());
        assert_eq!(json["damage"].to_string().contains("wrong checksum"), damaged < 3);
        assert_eq!(json["contents"][0]["lines"], 2);
    }
}

#[test]
fn a_tape_gives_its_title_publisher_and_year() {
    let blocks = saved_program("p", "1 CLS");
    let texts: [&[u8]; 4] = [b"Caf\xE9\x1B[2J", b"One\rTwo", b"An author", b"1983"];
    let fields = (0..).zip(texts).flat_map(|(id, text)| [vec![id], counted(1, text)].concat());
    let archive = tzx_block(0x32, &[&counted(2, &[vec![4], fields.collect()].concat())]);
    let (text, json) =
        info("a.tzx", tzx(&[archive, standard_block(&blocks[0]), standard_block(&blocks[1])]));
    let described = |json: Value| json!([json["title"], json["publisher"], json["year"]]);
    assert_eq!(described(json), json!(["Café\x1B[2J", "One, Two", "1983"]));
    assert_contains(&text, "  publisher       One, Two\n  year            1983\n");
    assert!(!text.contains('\x1B'));

    let header = [b"PZXT", &counted(4, b"\x01\0Game\0Author\0Year\0Year\x001984")[..]].concat();
    let (_, json) = info("a.pzx", [header, pzx(&blocks)].concat());
    assert_eq!(described(json), json!(["Game", null, "1984"]));
}
