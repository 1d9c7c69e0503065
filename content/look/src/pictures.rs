//! Reads shapes, figures, scenery and effects.

use paperwick_animation::effect;
use paperwick_animation::effect::Effects;
use paperwick_animation::figure::Figures;
use paperwick_animation::look::{Dawn, Look};
use paperwick_api::id::{PictureId, ShapeId};
use paperwick_api::shape::{Coat, Shape};
use paperwick_base::decode;
use paperwick_base::loader::Loader;
use paperwick_base::table::Table;

const MOST_PIXELS: u32 = 16_000_000;

pub fn shapes(loader: &mut Loader) -> Table<ShapeId, Shape> {
    let (pictures, mut shapes) =
        (loader.media_in::<PictureId>("pictures"), loader.many_per_file::<ShapeId, Shape>("shapes"));
    let mut pixels = 0;
    for id in Vec::from_iter(shapes.iter().map(|(id, _)| id)) {
        for coat in &mut shapes[id].coats {
            if let Coat::Picture { picture, bitmap, .. } = coat
                && let Some(entry) = pictures.entries().iter().find(|entry| entry.id == *picture)
            {
                *bitmap = loader.decode(&entry.file, decode::picture).unwrap_or_default();
                pixels += bitmap.width * bitmap.height;
                if pixels > MOST_PIXELS {
                    let cause = format!(
                        "all the Picture coats together may have {} million pixels",
                        MOST_PIXELS / 1_000_000
                    );
                    loader.report(&entry.file, &[], cause);
                    return shapes;
                }
            }
        }
    }
    shapes
}

pub fn figures(loader: &mut Loader, shapes: &Table<ShapeId, Shape>) -> Option<Figures> {
    let rigs = loader.one_per_file("rigs");
    let clips = loader.many_per_file("clips");
    Some(Figures::new(rigs, clips, loader.file("figures.ron")?, shapes, loader))
}

pub fn look(loader: &mut Loader) -> Option<Look> {
    let sceneries = loader.one_per_file("scenery");
    let dawn = loader.optional_file(Dawn::FILE);
    Some(Look { sceneries, picture: loader.file("picture.ron")?, dawn: dawn? })
}

pub fn effects(loader: &mut Loader) -> Option<Effects> {
    let of_cues = loader.many_per_file("effects");
    let stock = loader.file(effect::STOCK);
    let staging = loader.file(effect::STAGING);
    let ranks = loader.file(effect::RANKS);
    let props = loader.file(effect::PROPS);
    Some(Effects { of_cues, stock: stock?, staging: staging?, ranks: ranks?, props: props? }.assembled())
}
