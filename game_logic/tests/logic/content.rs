#[test]
fn the_shipped_content_loads() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../content/data");
    let files = paperwick_content::folder::read(folder.as_ref()).unwrap();
    assert_eq!(game_logic::session::load_content(&files).err(), None);
}
