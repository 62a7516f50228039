//! A router that knows the types of its requests and replies, and can declare them in TypeScript.

use crate::app::App;
use crate::error::{ErrorReply, Reply};
use crate::extract::{Body, Query, Segment, Shared};
use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodRouter, delete, get, post};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;
use ts_rs::{Config, TS, TypeVisitor};

/// Paths are relative to `/api/`.
#[derive(Default)]
pub(crate) struct Routes {
    pub router: Router<Arc<App>>,
    signatures: Vec<(&'static str, &'static str, Describe)>,
}

type Describe = fn(&mut Declarations) -> String;

macro_rules! method {
    ($name:ident, $interface:literal) => {
        pub fn $name<H, T: 'static, Parts>(mut self, path: &'static str, handler: H) -> Routes
        where
            H: Handler<T, Arc<App>> + Signature<Parts>,
        {
            self.signatures.push(($interface, path, H::describe));
            self.route(path, $name(handler))
        }
    };
}

impl Routes {
    method!(get, "Gets");
    method!(post, "Posts");
    method!(delete, "Deletes");

    /// A `GET` that gives a file.
    pub fn download<T: 'static>(self, path: &str, handler: impl Handler<T, Arc<App>>) -> Routes {
        self.route(path, get(handler))
    }

    fn route(self, path: &str, route: MethodRouter<Arc<App>>) -> Routes {
        Routes { router: self.router.route(&format!("/api/{path}"), route), ..self }
    }

    /// An interface for each method, from path to `body` and `reply`, then every type that those name.
    pub fn typescript(&self) -> String {
        let config = Config::new().with_large_int("number");
        let mut types = Declarations { config, declared: BTreeSet::new() };
        types.name::<ErrorReply>();
        let mut interfaces = BTreeMap::<&str, String>::new();
        for (interface, path, describe) in &self.signatures {
            let _ =
                writeln!(interfaces.entry(interface).or_default(), "  '{path}': {};", describe(&mut types));
        }
        let interfaces =
            interfaces.iter().map(|(name, paths)| format!("export interface {name} {{\n{paths}}}\n"));
        let types = types.declared.iter().map(|declaration| format!("export {declaration}\n"));
        interfaces.chain(types).collect::<Vec<_>>().join("\n")
    }
}

pub(crate) struct Declarations {
    config: Config,
    declared: BTreeSet<String>,
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only a type with a name of its own has a path.
        if T::output_path().is_some() && self.declared.insert(T::decl(&self.config)) {
            T::visit_dependencies(self);
        }
    }
}

/// One of a handler's arguments.
pub(crate) trait Part {
    fn body(_: &mut Declarations) -> Option<String> {
        None
    }
}

impl Part for Shared {}
impl Part for Segment {}
impl<T> Part for Query<T> {}

impl<T: TS + 'static> Part for Body<T> {
    fn body(types: &mut Declarations) -> Option<String> {
        Some(types.name::<T>())
    }
}

/// A handler that takes [`Part`]s and gives a [`Reply`].
pub(crate) trait Signature<Parts> {
    fn describe(types: &mut Declarations) -> String;
}

macro_rules! signature {
    ($($part:ident),*) => {
        impl<F, Work, R, $($part: Part),*> Signature<($($part,)*)> for F
        where
            F: Fn($($part),*) -> Work,
            Work: Future<Output = Reply<R>>,
            R: TS + 'static,
        {
            fn describe(types: &mut Declarations) -> String {
                let body = [$($part::body(types)),*].into_iter().flatten().next();
                let body = body.map(|body| format!("body: {body}; ")).unwrap_or_default();
                format!("{{ {body}reply: {} }}", types.name::<R>())
            }
        }
    };
}

signature!(A);
signature!(A, B);
signature!(A, B, C);
