//! Adds to the errors of the libraries what a user of the command line can do about them.

use anyhow::anyhow;
use lifeboard_engine::Error;
use lifeboard_formats::Remedy;

/// Adds to an error of the engine the options that may avoid it.
pub(crate) fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::OverBudget { .. } => {
            anyhow!("{error}; allow more with --memory, leave --engine on auto, or run fewer generations")
        }
        Error::OutOfMemory { .. } => {
            anyhow!("{error}; use a smaller board or fewer generations, or only describe the result with --json")
        }
        Error::Unsuitable { .. } => anyhow!("{error}; leave --engine on auto"),
        Error::SimdUnavailable(_) => anyhow!("{error}; leave --simd on auto"),
        _ => error.into(),
    }
}

/// Adds to an error the option or the command that would get at the file.
pub(crate) fn suggest(error: lifeboard_formats::Error) -> anyhow::Error {
    match error.remedy() {
        Some(Remedy::ReadAsPositions) => {
            anyhow!("{error}; if each pair is the x and y of a live cell, read it with --from life106")
        }
        Some(Remedy::ChooseSlot) => anyhow!("{error}; name one of its slots with --slot"),
        Some(Remedy::ReadAsHaul) => anyhow!("{error}; `life merge` shows it"),
        Some(Remedy::ChooseEntry) => anyhow!("{error}; name one with --entry"),
        Some(Remedy::SupplyRule) => {
            anyhow!("{error}; --rules adds a folder, and `life list rules` has the built-in names")
        }
        Some(Remedy::ChooseRule) => anyhow!("{error}; --rule gives it another rule"),
        Some(Remedy::GiveMarks) => {
            anyhow!(
                "{error}; for a picture, --marks gives the character of each state from 0, as in --marks '.*' or ' *'"
            )
        }
        Some(Remedy::GiveBackground) => anyhow!("{error}; --background gives the dead colour"),
        Some(Remedy::AllowAnySeed) => anyhow!("{error}; --any-seed sums over seeds"),
        Some(Remedy::Force) => anyhow!("{error}; write another file, or --force replaces it all the same"),
        _ => error.into(),
    }
}
