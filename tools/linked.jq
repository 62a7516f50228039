# From `cargo metadata`, each package that the program depends on, other than for tests and builds.
(.resolve.nodes | map({key: .id, value: [.deps[] | select(any(.dep_kinds[]; .kind == null)).pkg]}) | from_entries) as $needs
| def closure: (. + [$needs[.[]][]] | unique) as $more | if $more == . then . else $more | closure end;
([.resolve.root] | closure) as $linked
| .packages[] | select(.id | IN($linked[]))
