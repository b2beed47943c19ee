"""Times Specula beside its peers. Run it through tools/bench; docs/performance.md has the method."""
