//! How a result is written: in which format and form, what that loses, and whether it may replace its own input.
//!
//! Every front end asks here, so that none loses what the user did not ask to lose.

use std::io::Write;
use std::path::Path;

use lifeboard_engine::{Point, World};

use crate::codec;
use crate::document::form::Form;
use crate::document::{Document, Loaded};
use crate::error::{Error, ErrorKind, Remedy, Warning, WarningKind};
use crate::format::Format;

/// What the user has said about a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions<'a> {
    /// The format, which is then written in its plain form.
    pub format: Option<Format>,
    /// The file, whose extension may name a format.
    pub path: Option<&'a Path>,
    /// Whether they gave the rule, so that a table need not hold it.
    pub sets_rule: bool,
    /// Whether they gave the surface, so that a table need not hold it.
    pub sets_surface: bool,
    /// Whether they said where the cells go, so that the format must hold a position.
    pub sets_position: bool,
    /// Whether the result is a later generation, which may be no object and so have no apgcode.
    pub advances: bool,
}

/// The way in which a result is written.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    format: Format,
    /// Whether a table is laid out as the one that it came from.
    keeps_form: bool,
    sets_rule: bool,
    sets_surface: bool,
    sets_position: bool,
}

/// The format for a result that came of `source`, where the user names none.
fn inherited(source: &Loaded, result: &World, wishes: WriteOptions) -> Format {
    let (format, has_states) = (source.format, result.rule().states() > 2);
    if format.is_table() {
        return if has_states && !format.holds_states() { Format::Grid } else { format };
    }
    let is_lost =
        |loss: &Warning| loss.kind() != WarningKind::PhaseLost || wishes.advances || *result != source.document.world;
    let loses = format.losses(&Document::new(result.clone())).iter().any(is_lost)
        || (has_states && !format.holds_states())
        || (wishes.sets_position && !format.holds_position());
    if loses { Format::Rle } else { format }
}

impl Output {
    /// For a result that comes of no file. It has the format that the user names, or else `usual`.
    pub fn new(usual: Format, wishes: WriteOptions) -> Self {
        let format = wishes.format.or(wishes.path.and_then(Format::from_path)).unwrap_or(usual);
        let WriteOptions { sets_rule, sets_surface, sets_position, .. } = wishes;
        Self { format, keeps_form: false, sets_rule, sets_surface, sets_position }
    }

    /// For a format that the user has chosen, in which a table of that format keeps its form.
    pub fn keeping_form(format: Format) -> Self {
        Self { keeps_form: true, ..Self::new(format, WriteOptions::default()) }
    }

    /// For a result that comes of `source`, and will have the rule and the surface of `result`.
    ///
    /// Unless the user names another format, a table stays a table of the same form. Any other format stays if it holds
    /// all of the result, and else gives way to RLE.
    pub fn of(source: &Loaded, result: &World, wishes: WriteOptions) -> Self {
        let named = wishes.path.and_then(Format::from_path);
        // An extension such as .txt stands for many forms of table, so the input's own names no other format.
        let is_own = named == Some(source.format) || named == source.path.as_ref().and_then(Format::from_path);
        if wishes.format.is_some() || (named.is_some() && !(is_own && source.format.is_table())) {
            return Self::new(source.format, wishes);
        }
        Self { format: inherited(source, result, wishes), keeps_form: true, ..Self::new(source.format, wishes) }
    }

    /// The format that is written.
    pub fn format(self) -> Format {
        self.format
    }

    fn formed(self, document: &Document) -> Document {
        if self.keeps_form { document.clone() } else { document.plain() }
    }

    /// Whether a loss is news to the user. What they typed for a table they will type again.
    fn is_unasked(self, loss: &Warning) -> bool {
        match loss.kind() {
            WarningKind::RuleLost => !(self.sets_rule && self.format.is_table()),
            WarningKind::TopologyLost => !(self.sets_surface && self.format.is_table()),
            _ => true,
        }
    }

    fn loses_position(self, world: &World) -> bool {
        world.topology().size().is_none() && !self.format.holds_position()
    }

    /// The loss of a position that the user gave.
    fn lost_position(self, document: &Document) -> Option<Warning> {
        let message = format!("the {} format cannot hold the position", self.format);
        (self.sets_position && self.loses_position(&document.world))
            .then(|| Warning::new(WarningKind::PositionLost, message))
    }

    /// What of a document would be lost, besides what the user has typed.
    pub fn losses(self, document: &Document) -> Vec<Warning> {
        let losses =
            self.format.losses_in_form(&self.formed(document)).into_iter().filter(|loss| self.is_unasked(loss));
        losses.chain(self.lost_position(document)).collect()
    }

    /// Writes a result, and returns what was lost unasked. A frame of a run goes under a comment that gives its
    /// generation; one such frame reads back as a pattern, and several in one file are refused.
    pub fn write(self, document: &Document, is_frame: bool, out: impl Write) -> Result<Vec<Warning>, Error> {
        let mut warnings = codec::write_in_form(&self.formed(document), self.format, is_frame, out)?;
        // Whoever asks for an apgcode asks for the object alone.
        warnings.retain(|warning| self.is_unasked(warning) && warning.kind() != WarningKind::PhaseLost);
        warnings.extend(self.lost_position(document));
        Ok(warnings)
    }

    /// What would be gone for good if a result that is like `result` replaced the file of its `source`.
    fn losses_on_replacing(self, source: &Loaded, result: &Document) -> Vec<String> {
        let (before, after) = (&source.document.world, &result.world);
        let formed = self.formed(result);
        let form = formed.form_in(self.format);
        let keeps_form = form.is_some();
        let is_loss = |warning: &&Warning| match warning.kind() {
            WarningKind::Heading => !keeps_form,
            kind => !matches!(kind, WarningKind::Ambiguous | WarningKind::RuleSlip | WarningKind::BeyondGolly),
        };
        let mut of_writing = self.losses(result);
        of_writing.retain(|loss| loss.kind() != WarningKind::PhaseLost || source.format != self.format);
        let of_reading = source.warnings.iter().filter(is_loss);
        let mut losses: Vec<_> = of_reading.chain(&of_writing).map(Warning::to_string).collect();

        // A run may yet make the states that the start lacks.
        let may_lose_states = after.rule().states() > 2 && !self.format.holds_states() && of_writing.is_empty();
        let holds_generation = self.format.holds_notes() || form.is_some_and(Form::holds_generation);
        let is_placed =
            source.format.holds_position() && before.extent().is_some_and(|rect| rect.corner != Point::default());
        let others = [
            (may_lose_states, "the states above 1"),
            (source.document.has_notes() && source.document.notes() != result.notes(), "its name, author and comments"),
            (before.rule() != after.rule() && !self.sets_rule, "its rule"),
            (before.topology().kind() != after.topology().kind() && !self.sets_surface, "its surface"),
            (
                form.is_some_and(|form| form.loses_labels_at(after.topology().size())),
                "the labels of its rows or columns",
            ),
            (!before.generation().is_zero() && !holds_generation, "its generation"),
            (is_placed && !self.sets_position && self.loses_position(after), "its position"),
        ];
        let others = others.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what));
        losses.extend(source.omitted.iter().copied().chain(others).map(|what| format!("{what} would be gone")));
        losses
    }

    /// Refuses to let a result replace the file of its `source`, unless all of that survives.
    pub fn check_replacing(self, source: &Loaded, result: &Document) -> Result<(), Error> {
        let losses = self.losses_on_replacing(source, result);
        if losses.is_empty() {
            return Ok(());
        }
        let cause = format!("this is the input, and was not replaced, since {}", losses.join("; and "));
        Err(Error::new(ErrorKind::Protected, cause).with_remedy(Remedy::Force))
    }
}
