//! The options of an export, and the preview of its picture.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{ColorImage, Image, TextEdit, TextureHandle, TextureOptions, Ui, Vec2};
use lifeboard_formats::render::{ImageFormat, RenderOptions};

use super::theme;
use super::widgets::{field, warning};
use crate::editor::{Action, Editor, ExportPreview};

const LABELS: [&str; 4] = ["Pixels to a cell", "Generations", "Step", "Delay in ms"];

pub(super) struct ExportForm {
    /// What is typed under each of the labels.
    texts: [String; 4],
    /// The texts and the format that a preview was last asked for with.
    asked: Option<([String; 4], Option<ImageFormat>)>,
    /// The preview that is shown, and its frames.
    shown: Option<(Arc<ExportPreview>, Vec<TextureHandle>)>,
}

impl ExportForm {
    pub(super) fn new() -> Self {
        let delay = RenderOptions::default().delay.as_millis().to_string();
        Self { texts: [String::new(), "60".into(), "1".into(), delay], asked: None, shown: None }
    }

    fn value<T: std::str::FromStr>(&self, index: usize) -> Result<T, String> {
        let text = self.texts[index].trim();
        text.parse().map_err(|_| format!("{}: {text:?} is not a whole number", LABELS[index]))
    }

    pub(super) fn options(
        &self,
        ui: &Ui,
        editor: &Editor,
        format: Option<ImageFormat>,
    ) -> Result<RenderOptions, String> {
        let mut options = theme::of(ui).render_options();
        options.grid = (!editor.settings().grid_lines).then_some(false);
        options.cell_size = (!self.texts[0].trim().is_empty()).then(|| self.value(0)).transpose()?;
        if format.ok_or("The name must end in .png, .svg or .gif")? == ImageFormat::Gif {
            options.generations = self.value(1)?;
            options.every = self.value(2)?;
            options.delay = Duration::from_millis(self.value(3)?);
        }
        Ok(options)
    }

    pub(super) fn fields(&mut self, ui: &mut Ui, editor: &mut Editor, format: Option<ImageFormat>) {
        ui.columns(LABELS.len(), |columns| {
            for (index, (ui, text)) in columns.iter_mut().zip(&mut self.texts).enumerate() {
                let edit = TextEdit::singleline(text).hint_text(if index == 0 { "to suit" } else { "" });
                ui.add_enabled_ui(index == 0 || format == Some(ImageFormat::Gif), |ui| field(ui, LABELS[index], edit));
            }
        });
        let wanted = Some((self.texts.clone(), format));
        if self.asked != wanted {
            self.asked = wanted;
            editor.send(Action::PreviewExport(self.options(ui, editor, format).ok().map(Box::new)));
        }
    }

    fn frames(&mut self, ui: &Ui, preview: &Arc<ExportPreview>) -> &[TextureHandle] {
        self.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, preview));
        let (_, frames) = self.shown.get_or_insert_with(|| {
            let images = preview.frames.iter().filter_map(|png| eframe::icon_data::from_png_bytes(png).ok());
            let load = |image| ui.ctx().load_texture("export", ColorImage::from(image), TextureOptions::LINEAR);
            (preview.clone(), images.map(load).collect())
        });
        frames
    }

    pub(super) fn preview(&mut self, ui: &mut Ui, editor: &Editor, format: Option<ImageFormat>, room: Vec2) {
        let (options, preview) = match (self.options(ui, editor, format), editor.storage().export_preview().cloned()) {
            (Err(reason), _) | (_, Some(Err(reason))) => return warning(ui, reason),
            (_, None) => return,
            (Ok(options), Some(Ok(preview))) => (options, preview),
        };
        let (frames, delay) = (self.frames(ui, &preview), options.delay.max(Duration::from_millis(20)));
        let index = (ui.input(|input| input.time) / delay.as_secs_f64()) as usize % frames.len().max(1);
        if let Some(frame) = frames.get(index) {
            ui.add(Image::new(frame).max_size(room).alt_text("Preview"));
        }
        if frames.len() > 1 {
            ui.ctx().request_repaint_after(delay);
        }
        ui.weak(format!("{}x{} pixels", preview.size[0], preview.size[1]));
    }
}
