//! oddsmith for its web page: one function that takes a call's name and JSON, and gives JSON.

mod asking;
mod correcting;
mod corrections;
mod datasheets;
mod declarations;
mod inputs;
mod lists;
mod namesakes;
mod problem;
mod sharing;
mod stored;

use std::collections::BTreeMap;

use oddsmith::form::Form;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;
use wasm_bindgen::prelude::wasm_bindgen;

use problem::{Outcome, Problem};

#[wasm_bindgen(js_namespace = oddsmithHost)]
extern "C" {
    fn progress(done: usize, all: usize, best: &str);
    fn panicked(message: &str);
}

/// The page, which hears how the work goes.
struct Host;

impl oddsmith::answer::Monitor for Host {
    fn progress(&self, done: usize, all: usize) {
        progress(done, all, "");
    }

    fn so_far(&self, done: usize, all: usize, best: &str) {
        progress(done, all, best);
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Declares each call once, for the dispatch here and for the page's types.
macro_rules! calls {
    ($($name:ident: $input:ty => $output:ty = $work:expr;)*) => {
        #[derive(TS)]
        #[expect(dead_code, reason = "only its declaration is used")]
        struct Calls {
            $($name: ($input, $output),)*
        }

        /// Gives `{"Ok": output}` or `{"Err": problems}`. The `bytes` are those of a file, for a call that takes one.
        #[wasm_bindgen]
        pub fn call(name: &str, input: &str, bytes: &[u8]) -> String {
            match name {
                $(stringify!($name) => run::<$input, $output>(input, bytes, $work),)*
                _ => run::<(), ()>("null", bytes, |_, _| Err(Problem::of(format!("there is no call `{name}`")))),
            }
        }
    };
}

calls! {
    line: Form => String = |form, _| Ok(form.to_string());
    read: asking::Asked => asking::Read = |asked, _| Ok(asked.read());
    view: asking::Asked => asking::Viewed = |asked, _| asked.view(|it| it.view(&Host));
    grids: asking::Asked => asking::Viewed = |asked, _| asked.view(|it| it.view_of_grids(&Host));
    write: (asking::Asked, sharing::Kind) => String = |(asked, kind), _| sharing::write(&asked, kind);
    carried: asking::Asked => sharing::Carried = |asked, _| sharing::carried(&asked);
    strengths: asking::Asked => BTreeMap<String, Vec<u32>> = |asked, _| Ok(asked.open()?.0.strengths());
    survey: inputs::Inputs => inputs::Survey = |inputs, _| inputs.survey();
    examples: () => Vec<stored::List> = |(), _| lists::examples();
    bring: lists::Brought => lists::Taken = |brought, bytes| lists::bring(&brought, bytes);
    split: () => Vec<String> = |(), bytes| oddsmith::split_lists(&String::from_utf8_lossy(bytes)).map_err(Problem::unplaced);
    edit: (stored::List, correcting::Edit) => stored::List = |(list, edit), _| correcting::edit(list, edit);
    read_backup: () => stored::Backup = |(), bytes| stored::read_backup(bytes);
    use_built_in: () => () = |(), bytes| { datasheets::set_built_in(bytes); Ok(()) };
    use_datasheets: String => () = |text, _| { datasheets::set(text); Ok(()) };
    change_datasheets: datasheets::Change => stored::Store = datasheets::change;
}

fn run<Input: DeserializeOwned, Output: Serialize>(
    input: &str,
    bytes: &[u8],
    work: impl FnOnce(Input, &[u8]) -> Outcome<Output>,
) -> String {
    let input =
        serde_json::from_str(input).map_err(|cause| Problem::of(format!("the page asked wrongly: {cause}")));
    serde_json::to_string(&input.and_then(|input| work(input, bytes))).expect("every output is plain data")
}

/// The TypeScript of every type that crosses to the page.
#[wasm_bindgen]
pub fn declarations() -> String {
    declarations::of::<(Calls, Problem)>()
}
