"""Large inputs: cut into parcels, and worked on here, in other processes or on a cluster."""
