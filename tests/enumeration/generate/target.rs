//! Draws a target and its models.

use crate::case::{Form, Model};
use crate::catalogue::KINDS;
use crate::random::Random;
use crate::side::{Role, Side, Unit};

impl Random {
    pub fn target(&mut self, form: Form) -> Side {
        if self.one_in(10) {
            let models = vec![Model { wounds: None, ..self.model() }];
            return Side { units: vec![Unit { models, ..Unit::default() }] };
        }
        let mut units = Vec::new();
        for &role in self.roles(form) {
            let kinds = match form {
                Form::OneLine => self.pick(&[1, 2, 2, 3, 3]),
                Form::NamedUnits => self.pick(&[1, 1, 2]),
            };
            let models = (0..kinds).map(|_| self.model_of(role)).collect();
            let highest_toughness = form == Form::NamedUnits && kinds > 1 && self.one_in(2);
            units.push(Unit { role, models, highest_toughness, ..Unit::default() });
        }
        Side { units }
    }

    fn model_of(&mut self, role: Role) -> Model {
        let mut model = self.model();
        if self.one_in(3) {
            model.keywords.push(self.pick(&["Character", "Character", "Characters"]));
            model.count = model.count.min(2);
        }
        if role == Role::Leader {
            // Frail, so that he often dies.
            model.count = self.pick(&[1, 1, 1, 2]);
            model.wounds = Some(self.pick(&[1, 1, 2]));
        }
        model
    }

    pub fn model(&mut self) -> Model {
        Model {
            count: self.pick(&[1, 1, 1, 1, 2, 2, 4, 5]),
            toughness: self.pick(&[2, 3, 4, 4, 5, 8]),
            save: self.pick(&[2, 3, 4, 5, 6, 7]),
            invulnerable: self.pick(&[None, None, None, None, Some(4), Some(5)]),
            feel_no_pain: self.pick(&[None, None, None, None, Some(4), Some(6)]),
            wounds: Some(self.pick(&[1, 1, 2, 2, 3, 5])),
            keywords: if self.one_in(3) { Vec::new() } else { vec![self.pick(KINDS)] },
            effects: Vec::new(),
        }
    }
}
