//! The sheet of rigs and clips.

use std::fs::File;
use std::io::BufReader;

use crate::support::{Finished, paperwick, run};

#[test]
fn a_pose_sheet_has_a_cell_for_each_time_and_shows_the_box_only_while_active() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("sheet.png");
    let arguments = "poses heron --clips wading_1 --times 0.2,1 --out".split(' ');
    Finished::of(paperwick().args(arguments).arg(&out)).succeeded();
    let mut reader = png::Decoder::new(BufReader::new(File::open(out).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (660, 280));
    let red = |x: usize| pixels[245 * frame.line_size + x * frame.color_type.samples()];
    assert!(red(330 + 265) > red(265) + 20);
}

#[test]
fn a_pose_sheet_of_what_is_not_there_lists_what_is() {
    run("poses stork --out none.png").failed_with(2, "heron");
    run("poses heron --clips waltz --out none.png").failed_with(2, "wading_1");
    run("poses --times NaN --out none.png").failed_with(2, "--times");
    run("poses --zoom 0 --out none.png").failed_with(2, "pixels a side");
}
