"""Decision stumps, REP trees and M5′ model trees, grown many at a time."""
