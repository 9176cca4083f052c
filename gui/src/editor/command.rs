//! The one table of commands. The menus, both keymaps, the palette and the help window are all read from it.

use super::key::{Key, Keymap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    File,
    Edit,
    Tools,
    Run,
    View,
    Workbench,
    Cursor,
    Help,
}

impl Menu {
    pub(crate) const ALL: [Self; 8] =
        [Self::File, Self::Edit, Self::Tools, Self::Run, Self::View, Self::Workbench, Self::Cursor, Self::Help];
}

pub(crate) struct Entry {
    pub(crate) command: Command,
    pub(crate) menu: Menu,
    /// Entries of a menu with the same number stand together, between separators.
    pub(crate) group: u8,
    pub(crate) label: &'static str,
    /// Keys with spaces between them: in both keymaps, in the standard one only, and in the classic one only.
    keys: [&'static str; 3],
}

impl Entry {
    pub(crate) fn keys(&self, keymap: Keymap) -> impl Iterator<Item = &'static str> {
        let own = self.keys[if keymap == Keymap::Standard { 1 } else { 2 }];
        own.split_whitespace().chain(self.keys[0].split_whitespace())
    }
}

macro_rules! commands {
    ($($menu:ident $group:literal $name:ident $label:literal $both:literal $standard:literal $classic:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($name,)*
            /// Typed as a capital letter.
            SaveSlot(char),
            /// Typed as a small letter.
            FetchSlot(char),
            /// Floats a slot's pattern as a ghost.
            PlaceSlot(char),
        }

        pub(crate) const TABLE: &[Entry] = &[$(
            Entry { command: Command::$name, menu: Menu::$menu, group: $group, label: $label, keys: [$both, $standard, $classic] },
        )*];
    };
}

commands! {
//  menu, group, command         label                                   both keymaps          standard              classic
    File 0 NewBoard              "New board…"                            ""                    "Ctrl+N"              "";
    File 0 NewPlane              "New plane"                             "Ctrl+Shift+N"        ""                    "";
    File 0 Open                  "Open…"                                 "Ctrl+O"              ""                    "";
    File 1 Save                  "Save"                                  "Ctrl+S"              ""                    "";
    File 1 SaveAs                "Save as…"                              "Ctrl+Shift+S"        ""                    "";
    File 1 Export                "Export picture or animation…"          "Ctrl+E"              ""                    "";
    File 2 SaveWorkspace         "Write slots"                           ""                    ""                    "";
    File 2 SaveWorkspaceAs       "Write slots to…"                       ""                    ""                    "";
    File 3 Exit                  "Write slots and exit"                  ""                    ""                    "Ctrl+X";
    File 3 Quit                  "Quit without writing"                  ""                    ""                    "Ctrl+C";
    File 3 Close                 "Close"                                 "Ctrl+W Ctrl+Q"       ""                    "";

    Edit 0 Undo                  "Undo"                                  "Alt+Backspace"       "Ctrl+Z"              "";
    Edit 0 Redo                  "Redo"                                  "Ctrl+Shift+Z Ctrl+Y" ""                    "";
    Edit 1 Cut                   "Cut"                                   "Shift+Delete"        "Ctrl+X"              "";
    Edit 1 Copy                  "Copy"                                  "Ctrl+Insert"         "Ctrl+C"              "";
    Edit 1 Paste                 "Paste"                                 "Ctrl+V"              ""                    "";
    Edit 1 Delete                "Delete"                                "Delete"              ""                    "";
    Edit 2 SelectAll             "Select all"                            "Ctrl+A"              ""                    "";
    Edit 2 Cancel                "Cancel or deselect"                    "Escape"              ""                    "";
    Edit 3 TurnClockwise         "Turn clockwise"                        ">"                   ""                    "";
    Edit 3 TurnAnticlockwise     "Turn anticlockwise"                    "<"                   ""                    "";
    Edit 3 FlipLeftRight         "Flip left to right"                    "|"                   ""                    "";
    Edit 3 FlipTopBottom         "Flip top to bottom"                    "_"                   ""                    "";
    Edit 4 RandomFill            "Random fill"                           "Ctrl+5"              ""                    "";

    Tools 0 Pencil               "Pencil"                                "F2"                  ""                    "";
    Tools 0 Line                 "Line"                                  "F3"                  ""                    "";
    Tools 0 Rectangle            "Rectangle"                             "Shift+F3"            ""                    "";
    Tools 0 Select               "Select"                                "F4"                  ""                    "";
    Tools 0 Pan                  "Pan"                                   "F5"                  ""                    "";
    Tools 0 Pick                 "Pick a state"                          "Shift+F2"            ""                    "";
    Tools 1 NextState            "Draw in the next state"                "}"                   ""                    "";
    Tools 1 PreviousState        "Draw in the previous state"            "{"                   ""                    "";
    Tools 2 Place                "Place the ghost"                       "Ctrl+Return"         ""                    "";
    Tools 2 GhostForward         "Advance the ghost"                     "."                   ""                    "";
    Tools 2 GhostBack            "Take the ghost back"                   ","                   ""                    "";
    Tools 3 PlaceByOr            "Place by or"                           ""                    ""                    "";
    Tools 3 PlaceByXor           "Place by xor"                          ""                    ""                    "";
    Tools 3 PlaceByCopy          "Place by copy"                         ""                    ""                    "";

    Run 0 RunOrPause             "Run or pause"                          "F6"                  "Return"              "";
    Run 0 RunUntilKey            "Run until a key"                       "Ctrl+J"              ""                    "";
    Run 0 RunRandomising         "Run, randomising the centre"           "\\"                  ""                    "";
    Run 1 Step                   "Step"                                  "/ KeypadEnter"       "Space"               "";
    Run 1 BigStep                "Big step"                              ""                    "Tab"                 "";
    Run 1 StepBack               "Step back"                             "Backspace Shift+Space" ""                  "";
    Run 1 Rewind                 "Back to the start"                     "Ctrl+R"              ""                    "";
    Run 1 GoTo                   "Go to generation…"                     "Ctrl+G"              ""                    "";
    Run 2 Faster                 "Faster"                                "+ ="                 ""                    "";
    Run 2 Slower                 "Slower"                                "-"                   ""                    "";
    Run 3 RunUntilSettled        "Run until settled"                     "Ctrl+U"              ""                    "";
    Run 3 Identify               "Identify the object"                   "Ctrl+I"              ""                    "";

    View 0 ZoomIn                "Zoom in"                               "]"                   ""                    "";
    View 0 ZoomOut               "Zoom out"                              "["                   ""                    "";
    View 0 Fit                   "Fit"                                   "Home"                "Ctrl+F"              "";
    View 0 Follow                "Follow the pattern"                    "Ctrl+T"              ""                    "";
    View 1 GridLines             "Grid lines"                            "#"                   ""                    "";
    View 1 DarkTheme             "Dark theme"                            "Ctrl+D"              ""                    "";
    View 1 SidePanel             "Side panel"                            "F9"                  ""                    "";
    View 2 Redraw                "Redraw"                                "Ctrl+L"              ""                    "";

    Workbench 0 ToggleCell       "Toggle the cell"                       "5"                   ""                    "";
    Workbench 0 RandomSmall      "Random 5x5"                            "1"                   ""                    "";
    Workbench 0 RandomLarge      "Random 10x10"                          "3"                   ""                    "";
    Workbench 1 TurnAboutCursor  "Turn about the cursor"                 "9"                   ""                    "";
    Workbench 1 FlipAboutCursor  "Flip about the cursor's diagonal"      "7"                   ""                    "";
    Workbench 2 ClearBoard       "Clear the board"                       "Ctrl+Delete"         ""                    "Ctrl+Z";

    Cursor 0 CursorLeft          "Cursor left"                           "Left 4"              ""                    "Ctrl+H";
    Cursor 0 CursorRight         "Cursor right"                          "Right 6"             ""                    "Ctrl+F Space";
    Cursor 0 CursorUp            "Cursor up"                             "Up 8"                ""                    "Ctrl+P";
    Cursor 0 CursorDown          "Cursor down"                           "Down 2"              ""                    "Ctrl+N";
    Cursor 1 CursorHome          "Cursor to the top-left, then centre"   "0"                   ""                    "";
    Cursor 1 CursorTab           "Cursor to the next eighth column"      ""                    ""                    "Tab";
    Cursor 1 CursorNextRow       "Cursor to the next row"                ""                    ""                    "Return";

    Help 0 Help                  "Keys"                                  "F1 ?"                ""                    "";
    Help 0 Palette               "Command palette…"                      "Ctrl+Shift+P"        "Ctrl+P"              "";
    Help 1 StandardKeys          "Standard keys"                         ""                    ""                    "";
    Help 1 ClassicKeys           "Classic keys"                          ""                    ""                    "";
}

impl Command {
    pub(crate) fn for_key(key: &Key, keymap: Keymap) -> Option<Self> {
        match key.letter() {
            Some(letter @ 'A'..='Z') => Some(Self::SaveSlot(letter.to_ascii_lowercase())),
            Some(letter) => Some(Self::FetchSlot(letter)),
            None => TABLE
                .iter()
                .find(|entry| entry.keys(keymap).any(|known| known == key.as_str()))
                .map(|entry| entry.command),
        }
    }

    /// The table's entry, which all but the commands on slots have.
    pub(crate) fn entry(self) -> Option<&'static Entry> {
        TABLE.iter().find(|entry| entry.command == self)
    }
}
