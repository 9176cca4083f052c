//! `life watch`. `player` holds the run and the camera, `screen` draws them, and this joins both to a terminal.

mod player;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use lifeboard_engine::{Control, Count};
use player::{Command, Player};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use crate::advice::explain;
use crate::console::usage;
use crate::half_blocks::Colors;
use crate::options::{Input, TuningOptions, board_help, parse_positive, short_help};
use crate::{Console, interrupt};

/// No wait for a key is longer, so that a signal is soon seen.
const MAX_WAIT: Duration = Duration::from_millis(100);

/// Run a pattern in the terminal
///
/// Space pauses, . and , step forward and back, + and - change the speed, the arrows pan, i and o zoom in and out, f fits,
/// c follows, r restarts, ? shows the keys and q quits.
#[derive(Args)]
#[command(after_help = "Examples:
  life watch 'Gosper glider gun'
  life soup 160x88 --edges wrap | life watch")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, so that it meets the edges",
    "Make a pattern of the plane a board: its bounds, and N dead cells on each side",
))]
#[command(mut_args = short_help("--every --rule --edges --size"))]
pub(crate) struct Watch {
    /// The generations from one frame to the next
    #[arg(long, value_name = "K", value_parser = parse_positive, default_value = "1")]
    every: Count,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    tuning: TuningOptions,
}

fn command_of(key: KeyEvent) -> Option<Command> {
    Some(match key.code {
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => Command::Quit,
        KeyCode::Esc => Command::Quit,
        KeyCode::Left => Command::Pan(-1, 0),
        KeyCode::Right => Command::Pan(1, 0),
        KeyCode::Up => Command::Pan(0, -1),
        KeyCode::Down => Command::Pan(0, 1),
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            'q' => Command::Quit,
            ' ' => Command::Pause,
            '.' | 'n' => Command::Step,
            ',' | 'b' => Command::StepBack,
            '+' | '=' => Command::Faster,
            '-' => Command::Slower,
            'h' => Command::Pan(-1, 0),
            'l' => Command::Pan(1, 0),
            'k' => Command::Pan(0, -1),
            'j' => Command::Pan(0, 1),
            'i' => Command::Zoom(-1),
            'o' => Command::Zoom(1),
            'f' => Command::Fit,
            'c' => Command::Follow,
            'r' => Command::Restart,
            '?' => Command::Help,
            _ => return None,
        },
        _ => return None,
    })
}

/// The keys, which a thread of their own waits for. That wait never ends if the terminal goes away.
struct Keys {
    events: Receiver<Event>,
    /// One that has come and is yet to be obeyed.
    next: Option<Event>,
    /// How many events have come, and how many have been taken from the channel.
    sent: Arc<AtomicU64>,
    taken: u64,
}

impl Keys {
    fn new() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let sent = Arc::<AtomicU64>::default();
        let count = sent.clone();
        thread::Builder::new().spawn(move || {
            while event::read().is_ok_and(|event| sender.send(event).is_ok()) {
                count.fetch_add(1, Ordering::Relaxed);
            }
        })?;
        Ok(Self { events, next: None, sent, taken: 0 })
    }

    /// A control under which a long step gives way to a key or a signal, and stops now and then to be shown.
    fn control(&self) -> Control {
        let (started, sent, taken) = (Instant::now(), self.sent.clone(), self.taken);
        Control::watched(move |progress| {
            let is_due = progress > 0.0 && started.elapsed() > MAX_WAIT;
            !is_due && !interrupt::is_pending() && sent.load(Ordering::Relaxed) <= taken
        })
    }

    /// Whether an event comes within this time.
    fn wait(&mut self, time: Duration) -> bool {
        self.next = self.next.take().or_else(|| self.events.recv_timeout(time).ok());
        self.next.is_some()
    }
}

fn play(terminal: &mut DefaultTerminal, player: &mut Player, colors: &Colors) -> Result<()> {
    let (mut keys, mut next_frame) = (Keys::new()?, Instant::now() + player.interval());
    while !player.has_quit && !interrupt::is_pending() {
        player.work(keys.control());
        terminal.draw(|frame| screen::draw(frame, player, colors))?;
        let is_idle = |player: &Player| player.is_paused && !player.is_busy();
        loop {
            ensure!(io::stdout().is_terminal(), "the terminal has gone");
            let until_frame =
                if player.is_busy() { Duration::ZERO } else { next_frame.saturating_duration_since(Instant::now()) };
            if keys.wait(if is_idle(player) { MAX_WAIT } else { until_frame.min(MAX_WAIT) }) {
                // Keys that came while a frame was drawn are all taken before the next.
                for event in keys.next.take().into_iter().chain(keys.events.try_iter()) {
                    keys.taken += 1;
                    event
                        .as_key_event()
                        .filter(|key| !key.is_release())
                        .and_then(command_of)
                        .into_iter()
                        .for_each(|command| player.apply(command));
                }
                break;
            }
            if interrupt::is_pending() || (!is_idle(player) && until_frame <= MAX_WAIT) {
                break;
            }
        }
        if Instant::now() >= next_frame {
            next_frame = Instant::now() + player.interval();
            player.tick();
        }
    }
    Ok(())
}

impl Watch {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if console.columns.is_none() {
            return Err(usage("watch needs a terminal; `life show` prints a pattern, and `life render` animates it"));
        }
        let world = self.input.load_world(console)?;
        let colors = Colors::for_terminal(world.rule());
        let mut player = Player::new(world, self.every, self.tuning.tuning()).map_err(explain)?;
        // A signal must wait until the terminal is as it was.
        let _deferral = interrupt::Deferral::new();
        interrupt::limit_deferral()?;
        let played = ratatui::try_init().map_err(Into::into).and_then(|terminal| {
            // Dropping it shows the cursor, and panics if the terminal has gone.
            let mut terminal = ManuallyDrop::new(terminal);
            play(&mut terminal, &mut player, &colors).and(terminal.show_cursor().map_err(Into::into))
        });
        played.and(ratatui::try_restore().map_err(Into::into))
    }
}
