//! The colours, names and icons of the states, from `@COLORS`, `@NAMES` and `@ICONS`.

use super::icon::{self, Icon};
use super::{Fault, section};

/// The colour of state 0 where only other states have one. It is Golly's, against which those were chosen.
const BACKGROUND: [u8; 3] = [48; 3];
/// A name is cut after so many characters.
const MAX_NAME_LENGTH: usize = 80;

/// An entry for each state.
pub(in crate::model::rule) struct Legend {
    pub(super) colors: Vec<Option<[u8; 3]>>,
    pub(super) names: Vec<Option<String>>,
    pub(super) icons: Vec<Option<Icon>>,
}

impl Legend {
    /// As in Golly, a line that does not begin with enough numbers is prose, and a state that the rule lacks is ignored.
    pub(super) fn parse(text: &str, states: usize, slips: &mut Vec<Fault>) -> Self {
        // The last icon also serves the states after it.
        let icons = icon::parse(text);
        let icons = (0..states).map(|state| icons.get(state.checked_sub(1)?).or(icons.last()).cloned()).collect();
        let mut legend = Self { colors: vec![None; states], names: vec![None; states], icons };
        for (number, line) in section(text, &["@COLORS"]).into_iter().flat_map(|(_, lines)| lines) {
            let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<u32> = words.map_while(|word| word.parse().ok()).take(6).collect();
            let mut color = |channels: [u32; 3]| {
                if channels.iter().any(|&channel| channel > 255) {
                    slips.push((number, "a red, green or blue above 255 was taken as 255".into()));
                }
                channels.map(|channel| channel.min(255) as u8)
            };
            match numbers[..] {
                [a, b, c, d, e, f] => legend.set_gradient(color([a, b, c]), color([d, e, f])),
                [state, a, b, c, ..] if (state as usize) < states => {
                    legend.colors[state as usize] = Some(color([a, b, c]))
                }
                _ => {}
            }
        }
        if legend.colors.iter().any(Option::is_some) {
            legend.colors[0].get_or_insert(BACKGROUND);
        }
        for (_, line) in section(text, &["@NAMES"]).into_iter().flat_map(|(_, lines)| lines) {
            if let Some((state, text)) = line.split_once(char::is_whitespace)
                && let Some(name) = state.parse().ok().and_then(|state: usize| legend.names.get_mut(state))
            {
                *name = Some(text.trim().chars().filter(|mark| !mark.is_control()).take(MAX_NAME_LENGTH).collect());
            }
        }
        legend
    }

    /// Colours every state but 0.
    fn set_gradient(&mut self, first: [u8; 3], last: [u8; 3]) {
        let steps = (self.colors.len() - 2).max(1);
        for (step, color) in self.colors[1..].iter_mut().enumerate() {
            let mix = |at: usize| (usize::from(first[at]) * (steps - step) + usize::from(last[at]) * step) / steps;
            *color = Some(std::array::from_fn(|channel| mix(channel) as u8));
        }
    }

    pub(in crate::model::rule) fn color(&self, state: u8) -> Option<[u8; 3]> {
        self.colors[usize::from(state)]
    }

    pub(in crate::model::rule) fn icon(&self, state: u8) -> Option<&Icon> {
        self.icons.get(usize::from(state))?.as_ref()
    }

    pub(in crate::model::rule) fn name(&self, state: u8) -> Option<&str> {
        self.names[usize::from(state)].as_deref()
    }
}
