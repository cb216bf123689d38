//! The real binary in a pseudo-terminal.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const PATIENCE: Duration = Duration::from_secs(40);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty>,
    pub keys: Box<dyn Write + Send>,
    pub output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
}

impl Terminal {
    /// `folder` is its working folder and its home, and `editor.sh` there is its editor.
    pub fn open(folder: &Path, args: &[&str]) -> Self {
        let mut terminal = Self::of(folder, env!("CARGO_BIN_EXE_kubeloop"), args);
        terminal.expect(if args.first() == Some(&"replay") { "step 0/" } else { "converged" });
        terminal
    }

    pub fn of(folder: &Path, program: &str, args: &[&str]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..Default::default() })
            .unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(folder);
        command.env("KUBELOOP_HOME", folder);
        command.env("LC_ALL", "C");
        command.env("KUBE_EDITOR", "sh editor.sh");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self {
            child,
            master: pair.master,
            keys,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    /// Closes our end, as a window that is shut does. Returns the exit status.
    pub fn hang_up(mut self) -> u32 {
        let other = native_pty_system().openpty(PtySize::default()).unwrap();
        // The reader lets go once the next frame finds nobody listening.
        (self.master, self.keys, self.output) =
            (other.master, Box::new(std::io::sink()), channel().1);
        self.child.wait().unwrap().exit_code()
    }

    pub fn wait_for(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.parser.screen()) {
            let bytes =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.parser.process(
                &bytes.unwrap_or_else(|_| {
                    panic!("no {what} in\n{}", self.parser.screen().contents())
                }),
            );
        }
    }

    pub fn expect(&mut self, text: &str) {
        self.wait_for(text, |screen| screen.contents().contains(text));
    }

    pub fn press(&mut self, keys: &str, then: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.expect(then);
    }

    pub fn expect_restored(&mut self, status: u32) {
        self.wait_for("main screen", |screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        assert_eq!(self.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        #[cfg(unix)]
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
