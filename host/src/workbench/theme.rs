//! The workbench in the game's colours and lettering. Not content: it must work when the content does not.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme,
    vec2,
};

pub const NIGHT: Color32 = Color32::from_rgb(0x09, 0x0a, 0x1c);
pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x16, 0x2e);
pub const SLATE: Color32 = Color32::from_rgb(0x26, 0x2a, 0x50);
pub const DUSK: Color32 = Color32::from_rgb(0x3c, 0x43, 0x7a);
pub const CREAM: Color32 = Color32::from_rgb(0xff, 0xf1, 0xd6);
pub const FAINT: Color32 = Color32::from_rgb(0xa8, 0xa4, 0xc4);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xc7, 0x66);
pub const EMBER: Color32 = Color32::from_rgb(0xff, 0x6b, 0x4a);
pub const MARSH: Color32 = Color32::from_rgb(0x7f, 0xe6, 0xd4);
/// Of loops and their ghosts.
pub const PALE: Color32 = Color32::from_rgb(0xb8, 0xcc, 0xff);

const FONT: &[u8] = include_bytes!("../../../assets/fonts/AveriaSerifGWF-Bold.ttf");

pub fn apply(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("averia".into(), Arc::new(FontData::from_static(FONT)));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["averia".into()]);
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    // Or a search field would keep the keyboard through a drag, and take the Ctrl+Z that follows it.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.global_style_mut(|style| {
        use TextStyle::*;
        let sizes = [(Small, 11.5), (Body, 13.5), (Button, 13.5), (Monospace, 13.5), (Heading, 16.0)];
        style.text_styles = sizes.map(|(text, size)| (text, FontId::proportional(size))).into();
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        (spacing.interact_size.y, spacing.combo_height, spacing.indent) = (21.0, 420.0, 14.0);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, NIGHT);
        (visuals.faint_bg_color, visuals.weak_text_color) = (SLATE.gamma_multiply(0.4), Some(FAINT));
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (GOLD, EMBER, PALE);
        (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, DUSK), true);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (GOLD, Stroke::new(1.0, NIGHT));
        let widgets = &mut visuals.widgets;
        for (widget, fill, rim, ink) in [
            (&mut widgets.noninteractive, PANEL, SLATE, CREAM),
            (&mut widgets.inactive, SLATE, Color32::TRANSPARENT, CREAM),
            (&mut widgets.hovered, DUSK, FAINT, Color32::WHITE),
            (&mut widgets.active, DUSK, GOLD, GOLD),
            (&mut widgets.open, DUSK, DUSK, CREAM),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, CornerRadius::same(3));
            (widget.bg_stroke.color, widget.fg_stroke.color) = (rim, ink);
        }
    });
}
