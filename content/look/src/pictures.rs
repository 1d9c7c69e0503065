//! Reads shapes, figures, scenery and effects.

use paperwick_animation::effect;
use paperwick_animation::effect::Effects;
use paperwick_animation::figure::Figures;
use paperwick_animation::look::Look;
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Shape;
use paperwick_base::loader::Loader;
use paperwick_base::table::Table;

pub fn shapes(loader: &mut Loader) -> Table<ShapeId, Shape> {
    loader.many_per_file("shapes")
}

pub fn figures(loader: &mut Loader, shapes: &Table<ShapeId, Shape>) -> Option<Figures> {
    let rigs = loader.one_per_file("rigs");
    let clips = loader.many_per_file("clips");
    Some(Figures::new(rigs, clips, loader.file("figures.ron")?, shapes, loader))
}

pub fn look(loader: &mut Loader) -> Option<Look> {
    let sceneries = loader.one_per_file("scenery");
    Some(Look { sceneries, picture: loader.file("picture.ron")? })
}

pub fn effects(loader: &mut Loader) -> Option<Effects> {
    let of_cues = loader.many_per_file("effects");
    let stock = loader.file(effect::STOCK);
    let staging = loader.file(effect::STAGING);
    let ranks = loader.file(effect::RANKS);
    let props = loader.file(effect::PROPS);
    Some(Effects { of_cues, stock: stock?, staging: staging?, ranks: ranks?, props: props? }.assembled())
}
