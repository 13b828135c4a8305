"""The one prompt from which int8 layers learn how large each of their inputs runs.

It is invented, and mixes the kinds of text that a desk meets. Changing it changes every int8 answer.
"""

CALIBRATION = (
    "The city's transport office said on Tuesday that 14 of its 212 buses were taken out of service in "
    'March 2021, after inspectors found worn brakes. "Nobody was hurt," a spokeswoman said. Unions dispute '
    "the figure, and have asked for an independent review.\n"
    "In a randomised trial of 1,480 adults (median age 57 years), the drug lowered systolic blood pressure "
    "by 6.2 mmHg (95% CI 4.1-8.3; p<0.001) compared with placebo. Serious adverse events were rare, and "
    "mortality did not differ between the groups.\n"
    "Report: SHOCKING! They don't want you to know what's really in your tap water... share before it's "
    "deleted!\n"
    "The senator says taxes have doubled since the last election, while wages fell. Was that written to "
    "mislead its readers?",
    "Claim: Half of the city's buses failed a safety check.\n"
    "Going by the text above, is this claim true? Answer yes or no.",
)
