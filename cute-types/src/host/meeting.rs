//! Where lanes wait for each other, and how a launch ends when they never can.

use std::any::Any;
use std::boxed::Box;
use std::panic::{self, Location};
use std::string::{String, ToString};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;
use std::{format, mem, vec};

use super::operand::Given;

/// A lane's panic fails the launch by itself, so a lock that it poisoned says nothing more.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a lane takes from a meeting: the bits of its new values.
pub type Reply = Vec<u128>;

/// Lanes meet if they come for the same thing with the same members.
#[derive(PartialEq)]
pub struct Call {
    pub what: String,
    pub members: Vec<u32>,
}

struct Meeting {
    call: Call,
    place: &'static Location<'static>,
    given: Vec<Option<Vec<Given>>>,
    over: Arc<Condvar>,
}

struct State {
    meetings: Vec<Meeting>,
    replies: Vec<Option<Reply>>,
    /// The lanes that neither wait nor have ended.
    running: usize,
    failure: Option<Failure>,
}

pub enum Failure {
    Panicked(Box<dyn Any + Send>),
    Stuck(String),
}

/// Unwinds a lane without a message, because another has failed.
fn abandon(state: MutexGuard<State>) -> ! {
    drop(state);
    panic::resume_unwind(Box::new(()))
}

pub struct Meetings {
    state: Mutex<State>,
    threads: u32,
}

impl Meetings {
    pub fn new(blocks: u32, threads: u32) -> Self {
        let lanes = (blocks * threads) as usize;
        let state = State {
            meetings: Vec::new(),
            replies: vec![None; lanes],
            running: lanes,
            failure: None,
        };
        Self {
            state: Mutex::new(state),
            threads,
        }
    }

    /// Waits for every member. The last to come runs `decide` on what each has given, in the order of
    /// the members, and that gives each its reply.
    #[track_caller]
    pub fn meet(
        &self,
        lane: u32,
        call: Call,
        given: Vec<Given>,
        decide: impl FnOnce(Vec<Vec<Given>>) -> Vec<Reply>,
    ) -> Reply {
        let mut state = lock(&self.state);
        if state.failure.is_some() {
            abandon(state);
        }
        let index = state.join(lane, call, given, Location::caller());
        let over = Arc::clone(&state.meetings[index].over);
        if state.meetings[index].given.iter().all(Option::is_some) {
            // The lock is kept, because a member must not unwind while `decide` uses its pointers.
            // The meeting stays listed, so that its members are woken if `decide` panics.
            let given = mem::take(&mut state.meetings[index].given);
            let replies = decide(given.into_iter().flatten().collect());
            let Meeting { call, .. } = state.meetings.swap_remove(index);
            for (&member, reply) in call.members.iter().zip(replies) {
                state.replies[member as usize] = Some(reply);
            }
            state.running += call.members.len() - 1;
            over.notify_all();
        } else {
            self.stop_running(&mut state);
        }
        loop {
            if state.failure.is_some() {
                abandon(state);
            }
            if let Some(reply) = state.replies[lane as usize].take() {
                return reply;
            }
            state = over.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Records how a lane's kernel ended.
    pub fn end(&self, outcome: std::thread::Result<()>) {
        let mut state = lock(&self.state);
        match outcome {
            Ok(()) => self.stop_running(&mut state),
            Err(payload) => state.fail(Failure::Panicked(payload)),
        }
    }

    pub fn fail(&self, report: String) {
        lock(&self.state).fail(Failure::Stuck(report));
    }

    pub fn take_failure(&self) -> Option<Failure> {
        lock(&self.state).failure.take()
    }

    fn stop_running(&self, state: &mut State) {
        state.running -= 1;
        if state.running == 0 && !state.meetings.is_empty() && state.failure.is_none() {
            let report = self.describe(state);
            state.fail(Failure::Stuck(report));
        }
    }

    fn describe(&self, state: &State) -> String {
        let mut report = "the kernel would hang:".to_string();
        let mut waiting = vec![false; state.replies.len()];
        let mut awaited = Vec::new();
        for meeting in &state.meetings {
            let (mut present, mut absent) = (Vec::new(), Vec::new());
            for (&member, given) in meeting.call.members.iter().zip(&meeting.given) {
                waiting[member as usize] |= given.is_some();
                if given.is_some() {
                    &mut present
                } else {
                    &mut absent
                }
                .push(member);
            }
            report += &format!(
                "\n  at {} ({}): {}, waiting for {}",
                meeting.call.what,
                meeting.place,
                self.name(&mut present),
                self.name(&mut absent)
            );
            awaited.append(&mut absent);
        }
        awaited.retain(|&lane| !waiting[lane as usize]);
        if !awaited.is_empty() {
            report += &format!("\n  returned: {}", self.name(&mut awaited));
        }
        report
    }

    /// As "threads 0-30, 32", which count on through the blocks of a cluster.
    fn name(&self, lanes: &mut Vec<u32>) -> String {
        lanes.sort_unstable();
        lanes.dedup();
        let runs = lanes.chunk_by(|lane, next| lane + 1 == *next && next % self.threads != 0);
        let runs: Vec<_> = runs
            .map(|run| {
                let [first, last] = [run[0], run[run.len() - 1]].map(|lane| lane % self.threads);
                let mut text = first.to_string();
                if last > first {
                    text += &format!("-{last}");
                }
                if run[0] >= self.threads {
                    text += &format!(" of block {}", run[0] / self.threads);
                }
                text
            })
            .collect();
        let noun = if lanes.len() == 1 {
            "thread"
        } else {
            "threads"
        };
        format!("{noun} {}", runs.join(", "))
    }
}

impl State {
    fn join(
        &mut self,
        lane: u32,
        call: Call,
        given: Vec<Given>,
        place: &'static Location<'static>,
    ) -> usize {
        let seat = call.members.iter().position(|&member| member == lane);
        let open = self.meetings.iter().position(|open| open.call == call);
        let index = open.unwrap_or_else(|| {
            self.meetings.push(Meeting {
                given: call.members.iter().map(|_| None).collect(),
                call,
                place,
                over: Arc::default(),
            });
            self.meetings.len() - 1
        });
        self.meetings[index].given[seat.expect("a lane is in its own group")] = Some(given);
        index
    }

    /// Keeps the first failure, and wakes every lane to unwind.
    fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
        for meeting in mem::take(&mut self.meetings) {
            meeting.over.notify_all();
        }
    }
}
