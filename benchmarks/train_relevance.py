"""Fits the shipped relevance model, on training claims only: `python -m benchmarks.train_relevance DATA`.

A relevant passage is one from the abstract that a claim's labellers read. An irrelevant one is among the best
that the other data set's corpus offers for the same claim.
"""

import argparse
import json

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.arguments import open_lab
from teller.evaluation.claim_sets import CLAIM_SETS
from teller.evaluation.files import sample
from teller.evidence.relevance import RELEVANCE_MODEL
from teller.evidence.retrieval import Query

_SIZES = {"check-covid": 160, "scifact": 80}


def main() -> None:
    lab, _ = open_lab(argparse.ArgumentParser(description=__doc__))
    sets = {name: CLAIM_SETS[name](lab.data, "train") for name in _SIZES}
    retrievers = {name: lab.retriever(name, corpus) for name, (_, corpus) in sets.items()}
    floor, rows = lab.workspace.config.evidence.min_similarity, []
    for name, (claims, corpus) in sets.items():
        for claim in sample(claims, _SIZES[name]):
            titles = {corpus[each].title for each in claim.sources}
            for searched, retriever in retrievers.items():
                own = searched == name
                rows += [
                    (hit.similarity, hit.reranked, own)
                    for hit in retriever.search(Query(claim.text), 3 if own else 1)
                    if hit.similarity >= floor and (hit.passage.title in titles or not own)
                ]
    table = np.array(rows, dtype=float)
    features, relevant = table[:, :2], table[:, 2]
    model = LogisticRegression(C=100).fit(features, relevant)
    weights = [round(float(each), 4) for each in (*model.coef_[0], model.intercept_[0])]
    fitted = {
        "provenance": (
            "Fitted to Check-COVID (Wang et al. 2023, MIT) and SciFact (Wadden et al. 2020, CC BY 4.0)."
        ),
        "weights": dict(zip(("similarity", "reranked", "intercept"), weights, strict=True)),
    }
    RELEVANCE_MODEL.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
    print(f"{len(rows)} passages, {relevant.sum():.0f} relevant; weights {weights}")
    print(f"AUC {roc_auc_score(relevant, model.decision_function(features)):.3f}", end="; ")
    print(f"the cosine alone {roc_auc_score(relevant, features[:, 0]):.3f}")


if __name__ == "__main__":
    main()
