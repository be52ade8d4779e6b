//! Rust types as TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

struct Found {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Found {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that was derived has a declaration of its own.
        if T::output_path().is_some() {
            let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
            if let Some(earlier) = self.by_name.insert(name.clone(), declaration.clone()) {
                return assert_eq!(earlier, declaration, "two types are called {name}");
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

/// With all the types that `T` holds.
pub fn of<T: TS + 'static>() -> String {
    let mut found = Found { config: Config::new(), by_name: BTreeMap::new() };
    found.visit::<T>();
    found.by_name.values().map(|declaration| format!("export {declaration}\n\n")).collect()
}
