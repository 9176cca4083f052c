//! Where an installed Golly keeps its files.

use std::path::PathBuf;

use directories::BaseDirs;

/// Where Golly's installers put it.
const SUPPLIED: [&str; 4] =
    ["/usr/local/share/golly", "/usr/share/golly", "/Applications/Golly", "C:\\Program Files\\Golly"];

/// Those of Golly's folders of this name, such as `Rules` or `Patterns`, that exist: the user's, and then the supplied ones.
pub fn golly_folders(name: &str) -> impl DoubleEndedIterator<Item = PathBuf> {
    let users = BaseDirs::new().map(|base| [base.home_dir().join(".golly"), base.data_dir().join("Golly")]);
    let homes = users.into_iter().flatten().chain(SUPPLIED.map(PathBuf::from));
    homes.map(move |golly| golly.join(name)).filter(|folder| folder.is_dir())
}
