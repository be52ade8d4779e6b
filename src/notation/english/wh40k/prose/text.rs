//! Reads a text sentence by sentence, and settles what each inherits from those before it.

use super::choices::Alternatives;
use super::conditions::Fact;
use super::grant::Grant;
use super::holders::Holders;
use super::limits::{Limit, Neighbours, is_how_often, limit};
use super::lines::lines;
use super::lists::arranged;
use super::markup::{Sentence, is_starred, sentences, words_of};
use super::merge::merge;
use super::parts::{give_own_to, name_the_others};
use super::phrase::{Expects, Joint, Phrase, phrases};
use super::picking::add_limits;
use super::played::{forbids_repeats, tag_gifts, take_for_granted};
use super::reading::{Context, Owner, Reading};
use super::scope::Scope;
use super::sentence::{Meaning, SentenceReader};
use super::stratagem::Stratagem;
use super::title::{Title, bare, name_alone, title};
use super::topics::{governs_the_rest, speaks_of_fighting, touches_dice};
use super::usual::tag_usual;
use super::words::{mentions, say, starts, tails};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Reach, SomeModels, Start};

// With these, each sentence costs at most a fixed time, and so a text costs linear time.
pub(super) const MOST_WORDS: usize = 150;
const MOST_FACTS: usize = 16;
const MOST_GRANTS: usize = 48;

/// How a sentence starts that goes on from the one before.
const GOES_ON: &str = "if|until|in_addition|additionally|furthermore|on_a|on_an|for_each|then|that|those|it|\
    otherwise|or|when_it_does|when_you_do|when_doing_so|the_destroyed|do_not|while_that|add|subtract|you_can|\
    re-roll|improve|roll|each_time_it_does|select|instead|this_model_can_fight|\
    when_this_unit_has_fought|when_your_unit_has_fought";

struct Text<'a> {
    name: Name,
    reader: SentenceReader<'a>,
    grants: Vec<Grant>,
    left_out: Vec<String>,
    /// Sentences that speak of fighting in words that are not known. They are left out if nothing else is said.
    doubtful: Vec<String>,
    /// How many of the `grants` came before the last sentence.
    settled: usize,
    /// The level and the scope of each sentence whose list is still open, the outermost first.
    headers: Vec<(usize, Scope)>,
    stratagem: Option<Stratagem<'a>>,
    /// The units that an army's rule has said its parts are for.
    holders: Option<Holders>,
    alternatives: Alternatives,
    title: Option<Title>,
    /// The index of the sentence in hand.
    at: usize,
    /// Whether its first sentence was a defence with no words round it.
    is_bare: bool,
    is_for_one_model: bool,
    /// Whether something has been said that all the rest may wait for.
    is_governed: bool,
    /// Whether a friend is taken to be in range, and selected.
    has_its_friend: bool,
}

/// With no text, the name is read, if it is that of a defence.
pub(crate) fn read_ability(name: &Name, text: &str, context: Context) -> Reading {
    let mut reading = read(name, text, context, false);
    if context.owner == Owner::Unit {
        tag_gifts(&mut reading.abilities, text, || read(name, text, context, true));
    }
    if Stratagem::read(text, context.owner).is_none() {
        add_limits(&mut reading.abilities, text, context.owner);
    }
    reading
}

fn read(name: &Name, text: &str, context: Context, has_its_friend: bool) -> Reading {
    let stratagem = Stratagem::read(text, context.owner);
    // A stratagem's effect is read as an option of the unit that it is used on.
    let (text, context) = match &stratagem {
        Some(stratagem) => (stratagem.effect, Context { start: Start::Off, owner: Owner::Unit, ..context }),
        None => (text, context),
    };
    let mut whole = Text { stratagem, has_its_friend, ..Text::new(name, context) };
    let (sentences, mut offering) = (arranged(sentences(text)), None);
    if let Some(phrases) = name_alone(name).filter(|_| sentences.is_empty()) {
        whole.grants = whole.reader.read(&phrases).grants;
        whole.is_bare = true;
    }
    for (at, sentence) in sentences.iter().enumerate() {
        whole.at = at;
        whole.sentence(sentence, sentences.get(at + 1));
        offering =
            if whole.reader.offers.is_empty() { None } else { offering.or(Some(sentence.text.clone())) };
    }
    if let Some(phase) = whole.title.as_ref().and_then(|title| title.phase) {
        whole.narrow(Limit::OnlyIn(phase));
    }
    let Text { mut grants, mut left_out, doubtful, title, is_bare, is_for_one_model, stratagem, .. } = whole;
    left_out.extend(offering);

    let source = |grant: &Grant| sentences.get(grant.sentence).map_or(name.to_string(), |it| it.text.clone());
    // A bare roll with a star has a condition, and that must have been found.
    if is_bare && (is_starred(text) || is_starred(name.as_ref())) {
        let has_none = |grant: &mut Grant| grant.conditions.iter().all(|it| it.models().is_some());
        left_out.extend(grants.extract_if(.., has_none).map(|grant| source(&grant)));
    }
    if let Some(stratagem) = stratagem {
        let is_lost = |grant: &mut Grant| !stratagem.hand_over(grant, context.keywords);
        left_out.extend(grants.extract_if(.., is_lost).map(|grant| source(&grant)));
    } else if let Some(names) = title.and_then(|title| title.models) {
        give_own_to(&SomeModels::Named { names, negated: false }, &mut grants);
    } else if is_for_one_model && context.owner == Owner::Unit {
        give_own_to(&SomeModels::Bearer(None), &mut grants);
    }
    name_the_others(&mut grants);
    if grants.is_empty() && left_out.is_empty() {
        left_out = doubtful;
    }
    left_out.dedup();
    let mut lines = lines(name, context.start, &grants);
    if context.owner == Owner::Army {
        tag_usual(&mut lines, &grants, &sentences, context.start);
    }
    Reading::new(lines, left_out)
}

impl<'a> Text<'a> {
    fn new(name: &Name, context: Context<'a>) -> Self {
        // A tag after the name may hold the condition.
        let tags = name.key().split_once('(').map_or(String::new(), |(_, tags)| words_of(tags));
        Self {
            name: name.clone(),
            reader: SentenceReader::new(context),
            grants: Vec::new(),
            left_out: Vec::new(),
            doubtful: Vec::new(),
            settled: 0,
            headers: Vec::new(),
            stratagem: None,
            holders: None,
            alternatives: Alternatives::default(),
            title: title(name),
            at: 0,
            is_bare: false,
            is_for_one_model: false,
            has_its_friend: false,
            is_governed: mentions(&tags, "pain|bondsman|once_per"),
        }
    }

    /// Under the name of a save, the first sentence may be only its roll.
    fn phrases<'w>(&mut self, words: &'w str, expects: Expects) -> Vec<(Joint, Phrase<'w>)> {
        let may_be_bare = self.at == 0 && (self.title.is_some() || words.contains("++"));
        let bare = if may_be_bare { bare(words, self.title.as_ref()) } else { None };
        self.is_bare |= bare.is_some();
        bare.unwrap_or_else(|| phrases(words, expects))
    }

    fn sentence(&mut self, sentence: &Sentence, next: Option<&Sentence>) {
        if tails(&sentence.words).nth(MOST_WORDS).is_some() || self.grants.len() > MOST_GRANTS {
            self.is_governed = true;
            self.reader.scope = Scope::default();
            return self.left_out.extend(touches_dice(&sentence.words).then(|| sentence.text.clone()));
        }
        self.is_for_one_model |= mentions(&sentence.words, "model only");
        // Who may take an enhancement was settled when the army was built.
        if tails(&sentence.words)
            .any(|rest| say("model|models|unit|units|models_)|units_) only")(rest) == Ok(("", ())))
            && (self.grants.is_empty() || !mentions(&sentence.words, "against|this|it|affects|applies|works"))
            && !touches_dice(&sentence.words)
        {
            return;
        }
        let other_choice = say("or :")(&sentence.words).ok().map(|(rest, ())| rest);
        let words = other_choice.unwrap_or(&sentence.words);
        self.is_governed |= sentence.heading.is_some() && self.alternatives.number.is_none();
        self.alternatives.come_to(sentence);
        let scope = self.inherited(sentence, words);
        let has_subject = sentence.depth > 0 && scope.subject.is_some();
        self.reader.scope = scope;
        self.reader.scope.is_option |= self.is_governed;
        if let Some(stratagem) = &mut self.stratagem {
            stratagem.frame(&mut self.reader.scope, words);
        }

        let mut phrases =
            self.phrases(words, if has_subject { Expects::Abilities } else { Expects::Anything });
        if self.has_its_friend && forbids_repeats(words) {
            return;
        } else if self.has_its_friend {
            take_for_granted(&mut phrases);
        }
        let mut meaning = self.reader.read(&phrases);
        if other_choice.is_some() && self.alternatives.number.is_none() {
            self.set_against_last(&mut meaning);
        }
        let last_gave_something = self.settled < self.grants.len();
        self.settled = self.grants.len();
        let is_bare_number = !words.contains(char::is_alphabetic) && words.contains('+');
        if is_bare_number
            || speaks_of_fighting(words) && phrases.iter().any(|(_, it)| matches!(it, Phrase::Unclear(_)))
        {
            self.doubtful.push(sentence.text.clone());
        }
        let next_goes_on = next.is_some_and(|next| next.depth > 0 || starts(&next.words, GOES_ON));
        let limit = match meaning.grants[..] {
            _ if is_how_often(words) => Some(Limit::Unknown),
            [] => limit(words, Neighbours { last_gave_something, next_goes_on }),
            _ => None,
        };
        if limit.is_some_and(|limit| self.narrow(limit)) {
            return;
        }
        let lists_parts =
            mentions(words, "following|below") && !mentions(words, "below its|half|half-strength|starting");
        let is_understood =
            meaning.opens_choice || !self.reader.offers.is_empty() || !meaning.grants.is_empty();
        self.is_governed |= governs_the_rest(words) && meaning.grants.is_empty();
        self.is_governed |= lists_parts && !is_understood && mentions(words, "select|choose|roll|one");
        if meaning.opens_choice {
            self.alternatives.open();
            // Nothing shows where one alternative ends, if several are in this sentence.
            meaning.is_beyond |=
                meaning.grants.iter().filter(|grant| grant.alternative.is_none()).count() > 1;
        } else if !is_understood && (lists_parts || next.is_some_and(Sentence::starts_part)) {
            self.alternatives.introduce(words);
            self.is_governed |= self.alternatives.number.is_some();
        }
        if mentions(words, "following the? ability|abilities") {
            self.reader.scope.give_to_last();
            self.headers.iter_mut().for_each(|(_, header)| header.named = self.reader.scope.named.clone());
        }
        if self.reader.context.owner == Owner::Army && meaning.grants.is_empty() {
            self.holders = Holders::of_parts(words).or(self.holders.take());
        } else if self.reader.context.owner == Owner::Army
            && let Some(holders) = Holders::of_this_unit(words)
        {
            let unnamed = meaning.grants.iter_mut().filter(|grant| grant.reach == Reach::Army(None));
            unnamed.for_each(|grant| holders.receive(grant, self.reader.context.keywords));
        }
        if words.ends_with(": ") || sentence.depth == 0 && mentions(words, ": [") || meaning.opens_choice {
            self.headers.retain(|(level, _)| *level < sentence.level);
            self.headers.push((sentence.level, self.reader.scope.clone()));
        }
        let is_amending = (meaning.is_beyond || meaning.grants.is_empty() && mentions(words, "both"))
            && !self.grants.is_empty()
            && mentions(words, "instead");
        let has_dice =
            is_amending || touches_dice(words) || !meaning.grants.is_empty() || meaning.has_remainder;
        if !self.take(meaning) && has_dice {
            self.left_out.push(sentence.text.clone());
        }
    }

    /// Applies a limit to the grants so far, and says whether they now hold all of it.
    fn narrow(&mut self, limit: Limit) -> bool {
        match limit {
            // After several sentences, it is not clear which of them is meant.
            Limit::OnlyIn(phase)
                if self
                    .grants
                    .first()
                    .is_some_and(|first| self.grants.iter().all(|it| it.sentence == first.sentence))
                    && self.grants.iter().all(|it| it.can_wait_for(&Condition::Phase(phase))) =>
            {
                self.grants.iter_mut().for_each(|grant| grant.conditions.push(Condition::Phase(phase)));
                return true;
            }
            Limit::NoRerolls if self.grants.iter().all(|grant| grant.change.is_of_models()) => {}
            _ => self.grants.iter_mut().for_each(|grant| grant.is_option = true),
        }
        false
    }

    /// After "Or:", what this sentence gives is an alternative to what the last one gave.
    fn set_against_last(&mut self, meaning: &mut Meaning) {
        let mut next = 0;
        for grant in self.grants.iter_mut().skip(self.settled) {
            next = *grant.alternative.get_or_insert(0) + 1;
        }
        meaning.grants.iter_mut().for_each(|grant| grant.alternative = Some(next));
    }

    fn inherited(&mut self, sentence: &Sentence, words: &str) -> Scope {
        let last = &self.reader.scope;
        if sentence.starts_part() {
            self.headers.retain(|(level, _)| *level < sentence.level);
            return self.headers.last().map_or_else(|| last.afresh(), |(_, header)| header.clone());
        }
        let replaces_last = words.ends_with("instead ") && self.settled < self.grants.len();
        let goes_on = starts(words, "while") && (replaces_last || !self.reader.offers.is_empty());
        if !starts(words, GOES_ON) && !goes_on || last.facts.len() > MOST_FACTS {
            let is_option = last.facts.len() > MOST_FACTS || self.alternatives.number.is_some();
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
    fn take(&mut self, mut meaning: Meaning) -> bool {
        if meaning.is_beyond {
            // A roll's other results may be among what was not understood.
            if !self.reader.tiers.is_empty() {
                self.grants.retain(|grant| grant.tier.is_none());
            }
            return false;
        }
        let Context { start, owner, keywords, .. } = self.reader.context;
        for grant in &mut meaning.grants {
            grant.sentence = self.at;
            grant.is_option |= start == Start::Off;
            grant.alternative = self.alternatives.of(grant.alternative);
            if let (Some(holders), Reach::Army(None)) = (&self.holders, &grant.reach) {
                holders.receive(grant, keywords);
            }
        }
        // Mortal wounds that a whole army inflicts once would be counted for each of its units.
        if owner == Owner::Army && meaning.grants.iter().any(|grant| grant.is_mortal() && grant.is_option) {
            return false;
        }
        merge(&mut self.grants, meaning, &self.name)
    }
}
