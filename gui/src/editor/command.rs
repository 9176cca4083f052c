//! The one table of commands. The menus, both keymaps, the palette and the help window are all read from it.

use super::key::Keymap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    File,
    Edit,
    Selection,
    Tools,
    Ghost,
    Run,
    View,
    Workbench,
    Cursor,
    Help,
}

impl Menu {
    pub(crate) const ALL: [Self; 10] = [
        Self::File,
        Self::Edit,
        Self::Selection,
        Self::Tools,
        Self::Ghost,
        Self::Run,
        Self::View,
        Self::Workbench,
        Self::Cursor,
        Self::Help,
    ];
}

/// What becomes of a selection that has been lifted, before a command is carried out.
pub(super) enum Lifted {
    Floats,
    /// So that the command takes none of the cells that it floats over.
    GoesBack,
    /// So that the command acts on what the user sees.
    Lands,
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
    /// Under the standard keys, some commands of the 1980 workbench are only in the palette.
    pub(crate) fn is_in_menu(&self, keymap: Keymap) -> bool {
        use Command::*;
        keymap == Keymap::Classic
            || !(self.menu == Menu::Cursor || matches!(self.command, Exit | Quit | RunUntilKey | RunRandomising))
    }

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
            /// Floats a slot as a ghost, where [`Command::FetchSlot`] would put it.
            FloatSlot(char),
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
    File 0 OpenClipboard         "Open the clipboard"                    "Ctrl+Shift+O"        ""                    "";
    File 0 Library               "Library"                               "Ctrl+B"              ""                    "";
    File 0 AddFolder             "Add a folder to the library…"          ""                    ""                    "";
    File 1 Save                  "Save"                                  "Ctrl+S"              ""                    "";
    File 1 SaveAs                "Save as…"                              "Ctrl+Shift+S"        ""                    "";
    File 1 Export                "Export picture or animation…"          "Ctrl+E"              ""                    "";
    File 2 SaveWorkspace         "Write slots"                           ""                    ""                    "";
    File 2 SaveWorkspaceAs       "Write slots to…"                       ""                    ""                    "";
    File 3 Exit                  "Write slots and exit"                  ""                    ""                    "Ctrl+X";
    File 3 Quit                  "Quit without writing"                  ""                    ""                    "Ctrl+C";
    File 3 CloseTab              "Close the tab"                         "Ctrl+W"              ""                    "";
    File 3 Close                 "Close the window"                      "Ctrl+Q"              ""                    "";

    Edit 0 Undo                  "Undo"                                  "Alt+Backspace"       "Ctrl+Z"              "";
    Edit 0 Redo                  "Redo"                                  "Ctrl+Shift+Z Ctrl+Y" ""                    "";
    Edit 1 Cut                   "Cut"                                   "Shift+Delete"        "Ctrl+X"              "";
    Edit 1 Copy                  "Copy"                                  "Ctrl+Insert"         "Ctrl+C"              "";
    Edit 1 Paste                 "Paste"                                 "Ctrl+V"              ""                    "";
    Edit 1 Delete                "Delete"                                "Delete"              ""                    "";
    Edit 2 Cancel                "Cancel or deselect"                    "Escape"              ""                    "";
    Edit 3 TurnClockwise         "Turn clockwise"                        ">"                   ""                    "";
    Edit 3 TurnAnticlockwise     "Turn anticlockwise"                    "<"                   ""                    "";
    Edit 3 FlipLeftRight         "Flip left to right"                    "|"                   ""                    "";
    Edit 3 FlipTopBottom         "Flip top to bottom"                    "_"                   ""                    "";
    Edit 4 RandomFill            "Random fill"                           "Ctrl+5"              ""                    "";
    Edit 4 RandomDensity         "Random fill with a density…"           "Ctrl+6"              ""                    "";
    Edit 5 ChangeRule            "Change the rule or the board"          ""                    ""                    "";

    Selection 0 SelectAll        "Select all"                            "Ctrl+A"              ""                    "";
    Selection 0 Shrink           "Shrink the selection"                  "Ctrl+Shift+A"        ""                    "";
    Selection 0 FitSelection     "Fit the selection"                     "Shift+Home"          ""                    "";
    Selection 1 ClearOutside     "Clear outside"                         "Alt+Delete"          ""                    "";
    Selection 1 AdvanceInside    "Advance inside"                        "Ctrl+Space"          ""                    "";
    Selection 1 AdvanceOutside   "Advance outside"                       "Ctrl+Shift+Space"    ""                    "";
    Selection 1 RewindInside     "Rewind the selection…"                 "Ctrl+Backspace"      ""                    "";
    Selection 2 FindCopies       "Find every copy"                       "Ctrl+Shift+F"        ""                    "";
    Selection 2 ReplaceCopies    "Replace every copy by the ghost"       "Ctrl+Shift+H"        ""                    "";
    Selection 3 Stabilise        "Stabilise"                             ""                    ""                    "";
    Selection 3 FindPeriodic     "Find an oscillator or a ship here…"    ""                    ""                    "";
    Selection 3 FindCatalyst     "Find a catalyst here…"                 ""                    ""                    "";
    Selection 4 NudgeLeft        "Nudge left"                            "Shift+Left"          ""                    "";
    Selection 4 NudgeRight       "Nudge right"                           "Shift+Right"         ""                    "";
    Selection 4 NudgeUp          "Nudge up"                              "Shift+Up"            ""                    "";
    Selection 4 NudgeDown        "Nudge down"                            "Shift+Down"          ""                    "";

    Tools 0 Pencil               "Pencil"                                "F2"                  ""                    "";
    Tools 0 Line                 "Line"                                  "F3"                  ""                    "";
    Tools 0 Rectangle            "Rectangle"                             "Shift+F3"            ""                    "";
    Tools 0 Fill                 "Flood fill"                            "Shift+F4"            ""                    "";
    Tools 0 Select               "Select"                                "F4"                  ""                    "";
    Tools 0 Pan                  "Pan"                                   "F5"                  ""                    "";
    Tools 0 Pick                 "Pick a state"                          "Shift+F2"            ""                    "";
    Tools 1 NextState            "Draw in the next state"                "}"                   ""                    "";
    Tools 1 PreviousState        "Draw in the previous state"            "{"                   ""                    "";
    Tools 2 NoSymmetry           "No symmetry"                           ""                    ""                    "";
    Tools 2 MirrorLeftRight      "Mirror left and right"                 ""                    ""                    "";
    Tools 2 MirrorTopBottom      "Mirror top and bottom"                 ""                    ""                    "";
    Tools 2 MirrorBoth           "Mirror both ways"                      ""                    ""                    "";
    Tools 2 HalfTurn             "Symmetry of a half turn"               ""                    ""                    "";
    Tools 2 QuarterTurn          "Symmetry of a quarter turn"            ""                    ""                    "";
    Tools 2 FullSymmetry         "All eight symmetries"                  ""                    ""                    "";

    Ghost 0 Place                "Place the ghost"                       "Ctrl+Return"         ""                    "";
    Ghost 0 GhostForward         "Advance the ghost"                     "."                   ""                    "";
    Ghost 0 GhostBack            "Take the ghost back"                   ","                   ""                    "";
    Ghost 1 FindFit              "Find a fit, or the next outcome"       "F7 Ctrl+K"           ""                    "";
    Ghost 1 PreviousOutcome      "Previous outcome"                      "Shift+F7"            ""                    "";
    Ghost 1 NextFit              "Next fit with this outcome"            "F8"                  ""                    "";
    Ghost 1 Preview              "Preview the outcome"                   ""                    ""                    "";
    Ghost 2 PlaceByOr            "Place by or"                           ""                    ""                    "";
    Ghost 2 PlaceByXor           "Place by xor"                          ""                    ""                    "";
    Ghost 2 PlaceByCopy          "Place by copy"                         ""                    ""                    "";

    Run 0 RunOrPause             "Run or pause"                          "F6"                  "Return"              "";
    Run 0 RunUntilKey            "Run until a key"                       "Ctrl+J"              ""                    "";
    Run 0 RunRandomising         "Run, randomising the centre"           "\\"                  ""                    "";
    Run 1 Step                   "Step"                                  "/ KeypadEnter"       "Space"               "";
    Run 1 BigStep                "Big step"                              ""                    "Tab"                 "";
    Run 1 StepBack               "Step back"                             "Backspace Shift+Space" ""                  "";
    Run 1 FindParent             "Find a parent…"                        ""                    ""                    "";
    Run 1 Rewind                 "Back to the start"                     "Ctrl+R"              ""                    "";
    Run 1 GoTo                   "Go to generation…"                     "Ctrl+G"              ""                    "";
    Run 2 Faster                 "Faster"                                "+ ="                 ""                    "";
    Run 2 Slower                 "Slower"                                "-"                   ""                    "";
    Run 2 StepSize               "Step size…"                            "Ctrl+Shift+G"        ""                    "";
    Run 3 RunUntilSettled        "Run until settled"                     "Ctrl+U"              ""                    "";
    Run 3 Identify               "Identify the object"                   "Ctrl+I"              ""                    "";

    View 0 ZoomIn                "Zoom in"                               "] Ctrl+= Ctrl++"     ""                    "";
    View 0 ZoomOut               "Zoom out"                              "[ Ctrl+-"            ""                    "";
    View 0 Fit                   "Fit"                                   "Home"                "Ctrl+F"              "";
    View 0 Follow                "Follow the pattern"                    "Ctrl+T"              ""                    "";
    View 1 GridLines             "Grid lines"                            "#"                   ""                    "";
    View 1 Trails                "Trails"                                "F11"                 ""                    "";
    View 1 Ages                  "Colour by age"                         "Shift+F11"           ""                    "";
    View 1 DarkTheme             "Dark theme"                            "Ctrl+D"              ""                    "";
    View 1 Colors                "Colours…"                              ""                    ""                    "";
    View 1 SidePanel             "Side panel"                            "F9"                  ""                    "";
    View 2 NextTab               "Next tab"                              "Ctrl+Tab Ctrl+PageDown" ""                    "";
    View 2 PreviousTab           "Previous tab"                          "Ctrl+Shift+Tab Ctrl+PageUp" ""                    "";
    View 3 Redraw                "Redraw"                                "Ctrl+L"              ""                    "";

    Workbench 0 ToggleCell       "Toggle the cell"                       "5"                   ""                    "";
    Workbench 0 RandomSmall      "Random 5x5"                            "1"                   ""                    "";
    Workbench 0 RandomLarge      "Random 10x10"                          "3"                   ""                    "";
    Workbench 1 TurnAboutCursor  "Turn about the cursor"                 "9"                   ""                    "";
    Workbench 1 FlipAboutCursor  "Flip about the cursor's diagonal"      "7"                   ""                    "";
    Workbench 2 ClearBoard       "Clear the board"                       "Ctrl+Delete"         ""                    "Ctrl+Z";
    Workbench 2 RestoreSamples   "Restore the samples"                   ""                    ""                    "";

    Cursor 0 CursorLeft          "Cursor left"                           "Left 4"              ""                    "Ctrl+H";
    Cursor 0 CursorRight         "Cursor right"                          "Right 6"             ""                    "Ctrl+F Space";
    Cursor 0 CursorUp            "Cursor up"                             "Up 8"                ""                    "Ctrl+P";
    Cursor 0 CursorDown          "Cursor down"                           "Down 2"              ""                    "Ctrl+N";
    Cursor 1 CursorHome          "Cursor to the top-left, then centre"   "0"                   ""                    "";
    Cursor 1 CursorTab           "Cursor to the next eighth column"      ""                    ""                    "Tab";
    Cursor 1 CursorNextRow       "Cursor to the next row"                ""                    ""                    "Return";

    Help 0 Help                  "Help and keys"                         "F1 ?"                ""                    "";
    Help 0 Palette               "Command palette…"                      "Ctrl+Shift+P"        "Ctrl+P"              "";
    Help 1 StandardKeys          "Standard keys"                         ""                    ""                    "";
    Help 1 ClassicKeys           "Classic keys"                          ""                    ""                    "";
    Help 1 ChangeKeys            "Change keys…"                          ""                    ""                    "";
}

impl Command {
    /// Whether it works at the cursor, or moves it.
    pub(super) fn uses_cursor(self) -> bool {
        use Command::*;
        match self {
            SaveSlot(_) | FetchSlot(_) | FloatSlot(_) => true,
            ClearBoard | RestoreSamples => false,
            _ => self.entry().is_some_and(|entry| matches!(entry.menu, Menu::Cursor | Menu::Workbench)),
        }
    }

    pub(super) fn fate_of_lifted(self) -> Lifted {
        use Command::*;
        let is_in = |menus: &[Menu]| self.entry().is_some_and(|entry| menus.contains(&entry.menu));
        match self {
            TurnClockwise | TurnAnticlockwise | FlipLeftRight | FlipTopBottom | TurnAboutCursor | FlipAboutCursor => {
                Lifted::Floats
            }
            NudgeLeft | NudgeRight | NudgeUp | NudgeDown | Copy | Cancel | ReplaceCopies => Lifted::Floats,
            Cut | Delete | Undo | Redo => Lifted::GoesBack,
            NextTab | PreviousTab => Lifted::Lands,
            _ if is_in(&[Menu::Ghost, Menu::View, Menu::Cursor, Menu::Help]) => Lifted::Floats,
            _ => Lifted::Lands,
        }
    }

    /// The table's entry, which all but the commands on slots have.
    pub(crate) fn entry(self) -> Option<&'static Entry> {
        TABLE.iter().find(|entry| entry.command == self)
    }
}
