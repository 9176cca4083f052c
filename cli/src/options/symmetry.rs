//! The symmetry of soups.

use clap::Args;
use lifeboard_engine::Rule;
use lifeboard_engine::search::SoupSymmetry;

use crate::Console;

#[derive(Args)]
pub(crate) struct Symmetry {
    /// One of Catagolue's 20 symmetries, such as C2_4, D4_+1, D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", value_parser = parse)]
    symmetry: Option<SoupSymmetry>,
}

fn parse(name: &str) -> Result<SoupSymmetry, String> {
    let names = || SoupSymmetry::all().map(|symmetry| symmetry.to_string()).collect::<Vec<_>>().join(", ");
    SoupSymmetry::named(name).ok_or_else(|| format!("expected one of {}", names()))
}

impl Symmetry {
    pub(crate) fn is_given(&self) -> bool {
        self.symmetry.is_some()
    }

    /// Warns if the rule does not keep it.
    pub(crate) fn under(&self, rule: &Rule, console: &mut Console) -> SoupSymmetry {
        let symmetry = self.symmetry.unwrap_or_default();
        if !symmetry.is_kept_by(rule) {
            console.warn(format_args!("{rule} does not keep the symmetry {symmetry}, so soups will lose it"));
        }
        symmetry
    }
}
