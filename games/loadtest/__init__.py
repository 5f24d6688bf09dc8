"""Load tests and fault drills, run against throwaway sites on loopback."""
