"""Pure solvers over a world: routes, work stands, trees and ore."""
