"""The staff's work: reports, suspensions and voided results."""
