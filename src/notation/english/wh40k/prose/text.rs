//! Reads a text sentence by sentence, and settles what each inherits from those before it.

use super::change::Change;
use super::conditions::Fact;
use super::grant::Grant;
use super::lines::{in_place_of, lines, would_stack};
use super::markup::{Sentence, sentences};
use super::phrase::{Expects, Phrase, phrases};
use super::reading::{Context, Reading};
use super::scope::Scope;
use super::sentence::{Meaning, SentenceReader};
use super::topics::{CONDITION, governs_the_rest, is_restriction, speaks_of_fighting, touches_dice};
use super::words::{clause, mentions, say, starts, tails};
use crate::systems::Name;

// With these, each sentence costs at most a fixed time, and so a text costs linear time.
const MOST_WORDS: usize = 150;
const MOST_FACTS: usize = 16;
const MOST_GRANTS: usize = 48;

/// How a sentence starts that goes on from the one before.
const GOES_ON: &str = "if|until|in_addition|additionally|furthermore|on_a|on_an|for_each|then|that|those|it|\
    otherwise|or|when_it_does|when_you_do|when_doing_so|the_destroyed|do_not|while_that|add|subtract|you_can|\
    re-roll|improve|roll|each_time_it_does|select|instead|this_model_can_fight";

struct Text<'a> {
    reader: SentenceReader<'a>,
    grants: Vec<Grant>,
    left_out: Vec<String>,
    /// Sentences that speak of fighting in words that are not known. They are left out if nothing else is said.
    doubtful: Vec<String>,
    /// How many of the `grants` came before the last sentence.
    settled: usize,
    /// The scope of the sentence that opened a list, and of the bullet that opened one inside it.
    headers: [Option<Scope>; 2],
    /// The number of the bullet in hand, once one of the bullets is to be selected.
    alternative: Option<usize>,
    /// Whether something has been said that all the rest may wait for.
    is_governed: bool,
}

pub(crate) fn read_ability(name: &Name, text: &str, context: Context) -> Reading {
    let (grants, left_out, doubtful, headers) = Default::default();
    let reader = SentenceReader::new(context);
    let is_governed = mentions(&format!("{} ", name.key().replace(['(', ')', ','], " ")), "pain|bondsman")
        && name.key().ends_with(')');
    let mut whole =
        Text { reader, grants, left_out, doubtful, settled: 0, headers, alternative: None, is_governed };
    let mut offering = None;
    for sentence in sentences(text) {
        whole.sentence(&sentence);
        offering = if whole.reader.offers.is_empty() { None } else { offering.or(Some(sentence.text)) };
    }
    whole.left_out.extend(offering);
    if whole.grants.is_empty() && whole.left_out.is_empty() {
        whole.left_out = whole.doubtful;
    }
    whole.left_out.dedup();
    Reading::new(lines(name, context.start, &whole.grants), whole.left_out)
}

/// What follows the name of one part of a rule, as in `Steady Aim: add 1 to the Hit roll`.
fn after_heading(words: &str) -> Option<&str> {
    let (rest, heading) = clause(words, |_| false);
    let is_name = tails(heading).count() <= 6
        && !starts(heading, CONDITION)
        && !mentions(heading, "has|have|can|roll|select|choose|gain|gains|following");
    say(":")(rest).ok().filter(|_| is_name).map(|(rest, ())| rest)
}

impl Text<'_> {
    fn sentence(&mut self, sentence: &Sentence) {
        if tails(&sentence.words).nth(MOST_WORDS).is_some() || self.grants.len() > MOST_GRANTS {
            self.is_governed = true;
            self.reader.scope = Scope::default();
            return self.left_out.extend(touches_dice(&sentence.words).then(|| sentence.text.clone()));
        }
        // Who may take an enhancement was settled when the army was built.
        if tails(&sentence.words).any(|rest| say("model|models|unit|units only")(rest) == Ok(("", ())))
            && !touches_dice(&sentence.words)
        {
            return;
        }
        let other_choice = say("or :")(&sentence.words).ok().map(|(rest, ())| rest);
        let headed = after_heading(&sentence.words).filter(|_| other_choice.is_none());
        let words = headed.or(other_choice).unwrap_or(&sentence.words);
        if sentence.depth == 1 || headed.is_some() {
            self.alternative = self.alternative.map(|number| number + 1);
        }
        self.is_governed |= headed.is_some() && self.alternative.is_none();
        let scope = self.inherited(sentence.depth, headed.is_some(), words);
        let has_subject = sentence.depth > 0 && scope.subject.is_some();
        self.reader.scope = scope;
        self.reader.scope.is_option |= self.is_governed;

        let phrases = phrases(words, if has_subject { Expects::Abilities } else { Expects::Anything });
        let mut meaning = self.reader.read(&phrases);
        if other_choice.is_some() && self.alternative.is_none() {
            self.set_against_last(&mut meaning);
        }
        self.settled = self.grants.len();
        let is_bare_number = !words.contains(char::is_alphabetic) && words.contains('+');
        if is_bare_number
            || speaks_of_fighting(words) && phrases.iter().any(|(_, it)| matches!(it, Phrase::Unclear(_)))
        {
            self.doubtful.push(sentence.text.clone());
        }
        if meaning.grants.is_empty() && is_restriction(words) && !governs_the_rest(words) || is_limit(words) {
            self.grants.iter_mut().for_each(|grant| grant.is_option = true);
        }
        let lists_parts =
            mentions(words, "following|below") && !mentions(words, "below its|half|half-strength|starting");
        let is_understood =
            meaning.opens_choice || !self.reader.offers.is_empty() || !meaning.grants.is_empty();
        self.is_governed |= governs_the_rest(words) && meaning.grants.is_empty();
        self.is_governed |= lists_parts && !is_understood && mentions(words, "select|choose|roll|one");
        if meaning.opens_choice || lists_parts && !is_understood && mentions(words, "select|choose one") {
            self.alternative.get_or_insert(0);
        }
        if mentions(words, "following ability|abilities") {
            self.reader.scope.give_to_last();
        }
        if words.ends_with(": ") || sentence.depth == 0 && mentions(words, ": [") || meaning.opens_choice {
            self.headers[sentence.depth.min(1)] = Some(self.reader.scope.clone());
        }
        let is_amending = meaning.is_beyond && !self.grants.is_empty() && mentions(words, "instead");
        let has_dice =
            is_amending || touches_dice(words) || !meaning.grants.is_empty() || meaning.has_remainder;
        if !self.take(meaning) && has_dice {
            self.left_out.push(sentence.text.clone());
        }
    }

    /// After "Or:", what this sentence gives is an alternative to what the last one gave.
    fn set_against_last(&mut self, meaning: &mut Meaning) {
        let mut next = 0;
        for grant in self.grants.iter_mut().skip(self.settled) {
            next = *grant.alternative.get_or_insert(0) + 1;
        }
        meaning.grants.iter_mut().for_each(|grant| grant.alternative = Some(next));
    }

    fn inherited(&mut self, depth: usize, is_headed: bool, words: &str) -> Scope {
        let last = &self.reader.scope;
        if depth > 0 || is_headed {
            let [outer, inner] = &self.headers;
            return inner.as_ref().or(outer.as_ref()).cloned().unwrap_or_else(|| last.afresh());
        }
        if !starts(words, GOES_ON) || last.facts.len() > MOST_FACTS {
            let is_option = last.facts.len() > MOST_FACTS || self.alternative.is_some();
            return Scope { is_option, ..last.afresh() };
        }
        let mut scope = Scope { subject: None, ..last.clone() };
        if starts(words, "in_addition|additionally|furthermore ,? each_time|while|once|when|at|in") {
            // It has a trigger of its own, but may still wait for what the last one did.
            scope = Scope { is_option: last.is_option, is_leading: last.is_leading, ..last.afresh() };
            scope.is_option |= last.outer_facts > 0 || last.attack.is_none() && !last.facts.is_empty();
        }
        let is_another_case = starts(words, "if|otherwise") && !starts(words, "if it|you|they does|do");
        if is_another_case && !mentions(words, "also|as_well|instead") {
            let kept = if scope.attack.is_some() { scope.outer_facts } else { 0 };
            scope.is_option |= scope.attack.is_none() && !scope.facts.is_empty();
            scope.facts.truncate(kept);
        } else if is_another_case && !mentions(words, "also") {
            // A second kind of target takes the place of the first.
            let has_kind = mentions(words, "is a|an");
            scope.facts.retain(|(_, fact)| !(has_kind && matches!(fact, Fact::Is(_))));
        }
        scope
    }

    /// Adds a sentence's grants, and says whether that is all of it.
    fn take(&mut self, meaning: Meaning) -> bool {
        if meaning.is_beyond {
            // A roll's other results may be among what was not understood.
            if !self.reader.tiers.is_empty() {
                self.grants.retain(|grant| grant.tier.is_none());
            }
            return false;
        }
        let mut is_whole = !meaning.has_remainder;
        let earlier = self.grants.len();
        for mut grant in meaning.grants {
            grant.alternative = grant.alternative.or(self.alternative);
            let rival =
                self.grants.iter().find(|old| old.alternative.is_some() && grant.alternative.is_some());
            // The alternatives of a choice must fit one line.
            let fits = rival.is_none_or(|old| (&old.reach, old.is_option) == (&grant.reach, grant.is_option));
            let is_repeat = self.grants.iter().any(|old| would_stack(old, &grant));
            let is_replacing =
                meaning.is_instead && (earlier > 0 || self.grants.iter().any(|old| old.is_like(&grant)));
            let grant = match grant {
                _ if !fits => None,
                grant if is_replacing || is_repeat && !self.has(&grant) => in_place_of(&self.grants, grant),
                _ if is_repeat => continue,
                grant => Some(grant),
            };
            is_whole &= grant.is_some();
            self.grants.extend(grant);
        }
        is_whole
    }

    fn has(&self, grant: &Grant) -> bool {
        matches!(grant.change, Change::By(..)) && self.grants.contains(grant)
    }
}

/// Whether a sentence says how often the ability may be used.
fn is_limit(words: &str) -> bool {
    mentions(words, "only use|be") && mentions(words, "once|twice per")
        || mentions(words, "this_ability|this_enhancement|be_used once|twice")
}
