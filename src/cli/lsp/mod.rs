//! `oddsmith lsp`: a language server. One thread reads texts and replies; every answer is worked out beside it.

mod buffer;
mod features;
mod files;
mod lanes;
mod places;
mod server;

use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};

use lsp_server::Message;

use crate::arguments::Flags;
use server::{Event, Server};

pub fn serve(flags: &Flags) -> ExitCode {
    let (events, arrivals) = channel();
    let mut server = Server::new(flags, events.clone());
    std::thread::spawn(move || listen(&events));
    loop {
        let first = match arrivals.recv_timeout(server.patience()) {
            Err(RecvTimeoutError::Disconnected) => return ExitCode::FAILURE,
            first => first.ok(),
        };
        // Keys that came while the last was read are taken together.
        for event in first.into_iter().chain(arrivals.try_iter()) {
            if let Some(code) = server.take(event) {
                return code;
            }
        }
        server.catch_up();
    }
}

/// The crate's own connection ends at the first message that it cannot read, so this passes over those.
fn listen(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(message)) => drop(events.send(Event::Message(message))),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                crate::terminal::warn("a message could not be read")
            }
            Ok(None) | Err(_) => return drop(events.send(Event::Closed)),
        }
    }
}
