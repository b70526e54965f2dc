//! Running the program as a user would.
#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Cargo names the project when it runs a test, so a test program also works in another checkout.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> =
        LazyLock::new(|| std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into());
    &ROOT
}

pub fn program(dir: &Path, args: &str) -> Command {
    let mut command =
        Command::new(std::env::var_os("CARGO_BIN_EXE_rulekeeper").unwrap_or(env!("CARGO_BIN_EXE_rulekeeper").into()));
    // Play saves itself, which must not land among the games of whoever runs the tests.
    let home = if dir == root() { Path::new(env!("CARGO_TARGET_TMPDIR")) } else { dir };
    command.env("XDG_STATE_HOME", home.join(".state")).env_remove("CLICOLOR_FORCE");
    command.current_dir(dir).args(shlex::split(args).unwrap());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_in(dir: &Path, args: &str, input: impl AsRef<[u8]>) -> Output {
    let mut child = program(dir, args).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(args: &str, input: &str) -> Output {
    run_in(root(), args, input)
}

/// The replies of `play --json`: the opening one, then one for each line.
pub fn pipe_in(dir: &Path, args: &str, lines: &[&str]) -> Vec<Value> {
    let output =
        run_in(dir, &format!("play --json {args}"), lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    assert_eq!(output.code, 0, "{}", output.err);
    let replies: Vec<Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(replies.len(), lines.len() + 1);
    replies
}

pub fn pipe(args: &str, lines: &[&str]) -> Vec<Value> {
    pipe_in(root(), args, lines)
}

/// A temporary folder with these files in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let file = self.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Output {
        run_in(self.path(), args, input)
    }

    pub fn pipe(&self, args: &str, lines: &[&str]) -> Vec<Value> {
        pipe_in(self.path(), args, lines)
    }
}

/// The files under a folder of the project that have an extension, relative to the project.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(root().join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    all.filter(|file| file.extension().is_some_and(|own| own == extension))
        .map(|file| file.strip_prefix(root()).unwrap().into())
        .collect()
}

/// A running program that is fed a line at a time, so that files can change in between.
pub struct Live {
    child: std::process::Child,
    out: BufReader<std::process::ChildStdout>,
}

impl Live {
    pub fn start(dir: &Path, args: &str) -> Live {
        let mut child = program(dir, args).spawn().unwrap();
        Live { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, line: &str) {
        // A program that takes no input may have finished already.
        let _ = writeln!(self.child.stdin.as_mut().unwrap(), "{line}");
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn line(&mut self) -> Option<String> {
        (&mut self.out).lines().next().map(Result::unwrap)
    }

    pub fn reply(&mut self) -> Value {
        serde_json::from_str(&self.line().unwrap()).unwrap()
    }

    pub fn ask(&mut self, line: &str) -> Value {
        self.send(line);
        self.reply()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

/// Hides line numbers in the built-in scripts, which every edit above them would shift.
pub fn snapshot_settings() -> impl Drop {
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"(scripts/\S+\.lua):\d+", "$1:N");
    // On a slow machine the clock runs out before the instructions do.
    settings.add_filter("budget of (50000000 instructions|3s)", "budget of work");
    settings.set_omit_expression(true);
    settings.bind_to_scope()
}

/// The program on a terminal of its own, at its first prompt.
#[cfg(unix)]
pub fn in_terminal(dir: &Path, args: &str) -> rexpect::session::PtySession {
    let piped = program(dir, args);
    let mut command = Command::new(piped.get_program());
    command.current_dir(dir).args(piped.get_args()).env("TERM", "xterm").env("NO_COLOR", "1");
    command.envs(piped.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_string("> ").unwrap();
    terminal
}

/// A save with its checksum made to fit, as someone who means harm would hand it over.
pub fn resealed(mut save: Value) -> String {
    save["checksum"] = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(save["game"].to_string().as_bytes())).into();
    save.to_string()
}
