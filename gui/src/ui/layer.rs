//! Cells as a texture with one texel for each square, so that a frame costs what the screen costs.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use lifeboard_engine::Pattern;
use lifeboard_engine::model::Viewport;

use super::view::View;
use crate::editor::Snapshot;

/// The opacity of a block with a single cell.
const FAINTEST: f32 = 0.85;

/// The squares of a viewport in the colours of their states, as opaque as they are dense. Even one cell in a large
/// block is seen.
pub fn image(cells: &Pattern, viewport: &Viewport, size: [u32; 2], colors: &[Color32]) -> ColorImage {
    let opacities: [f32; 256] = std::array::from_fn(|density| match density {
        0 => 0.0,
        _ => (FAINTEST + density as f32 / 255.0).min(1.0),
    });
    // With one colour the shades are enough, and those cost only what the pixels cost.
    let pixels = if cells.is_binary() {
        let shades = opacities.map(|opacity| colors[1].gamma_multiply(opacity));
        cells.draw(viewport).into_iter().map(|density| shades[usize::from(density)]).collect()
    } else {
        let colors: Vec<_> = colors.iter().map(|color| [color.r(), color.g(), color.b()]).collect();
        let shade = |[red, green, blue, density]: [u8; 4]| match density {
            0 => Color32::TRANSPARENT,
            _ => Color32::from_rgb(red, green, blue).gamma_multiply(opacities[usize::from(density)]),
        };
        cells.draw_in_color(viewport, &colors).into_iter().map(shade).collect()
    };
    ColorImage::new(size.map(|length| length as usize), pixels)
}

/// A texture that is drawn again only when what it shows has changed.
pub(super) struct Layer<K> {
    texture: Option<TextureHandle>,
    /// The bounds of the cells.
    bounds: Option<lifeboard_engine::Rect>,
    /// The squares in place of the texture, while they are painted as hexagons.
    hexagons: Option<ColorImage>,
    pub(super) shows: Option<(K, Viewport, Vec<Color32>)>,
}

impl<K> Default for Layer<K> {
    fn default() -> Self {
        Self { texture: None, bounds: None, hexagons: None, shows: None }
    }
}

/// A snapshot that is compared by identity, which is instant.
pub(super) struct Same(pub(super) Arc<Snapshot>);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: PartialEq> Layer<K> {
    pub(super) fn paint(
        &mut self,
        view: &View,
        key: K,
        colors: &[Color32],
        opacity: f32,
        cells: impl FnOnce() -> Pattern,
    ) {
        let (viewport, size) = (view.camera.viewport(), view.camera.squares());
        let wanted = Some((key, viewport.clone(), colors.to_vec()));
        if self.shows != wanted || self.hexagons.is_some() != view.shows_hexagons() {
            self.shows = wanted;
            self.hexagons = None;
            let cells = cells();
            self.bounds = cells.bounds();
            let image = image(&cells, &viewport, size, colors);
            match &mut self.texture {
                _ if view.shows_hexagons() => self.hexagons = Some(image),
                Some(texture) => texture.set(image, TextureOptions::NEAREST),
                None => self.texture = Some(view.painter.ctx().load_texture("cells", image, TextureOptions::NEAREST)),
            }
        }
        if let Some(squares) = &self.hexagons {
            view.hexagons(squares, opacity);
        } else if let (Some(texture), Some(bounds)) = (&self.texture, &self.bounds) {
            // Without a graphics card, the pixels that are painted take most of a frame.
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            view.around(bounds).cover(&viewport.rect(), texture.id(), whole, Color32::WHITE.gamma_multiply(opacity));
        }
    }
}
