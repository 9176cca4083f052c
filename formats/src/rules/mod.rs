//! Rules as files give them: in a notation, by the name of a rule file, or embedded in a pattern.

pub(crate) mod definition;
pub(crate) mod embedded;
pub(crate) mod file;
pub(crate) mod golly_folders;
pub(crate) mod spec;
